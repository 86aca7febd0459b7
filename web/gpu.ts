let offered: Promise<boolean> | undefined;

/** Whether this browser offers a GPU. */
export function hasGpu(): Promise<boolean> {
  offered ??= Promise.resolve(navigator.gpu?.requestAdapter()).then(Boolean);
  return offered;
}
