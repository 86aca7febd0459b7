// What one thread knows of the table it is extending. Globals belong to an instance, so
// threads that share a memory each have their own.
//
// Every kernel extends the table one block at a time, in two steps:
//
//   | heaps below `known` | blocks that other threads hold | this block |
//                         ^ known                          ^ start
//
//   gather(start, known)   reads only heaps below `known`, and writes only `scratch`.
//   finish(start, known)   runs once every heap below `start` is final, and writes the block.
//                          It returns the first heap that it did not finish: the block's end,
//                          unless it ran out of room.

/** Where the threads of a slice take turns: past the static data, which every new instance writes again. */
export const TURN: usize = 4096;
/** Where the `KernelSetup` of a slice lies. */
export const KERNEL_SETUP: usize = TURN + 128;
/** Room for a struct of the kernel's own, which is written for each slice. */
export const SETTINGS: usize = KERNEL_SETUP + 16;
export const SETTINGS_BYTES: usize = 112;

@unmanaged
class KernelSetup {
  /** The kernel's memory that all threads use. */
  shared: usize;
  /** Each thread's own memory, one after another. Nothing in it outlives a block. */
  scratch: usize;
  scratchBytes: u32;
}

// This thread's copies, with its own scratch.
export let shared: usize = 0;
export let scratch: usize = 0;

export function configureThread(rank: u32): void {
  const setup = changetype<KernelSetup>(KERNEL_SETUP);
  shared = setup.shared;
  scratch = setup.scratch + rank * setup.scratchBytes;
  assert(u64(scratch) + setup.scratchBytes <= u64(memory.size()) << 16);
  assert(shared <= scratch);
}
