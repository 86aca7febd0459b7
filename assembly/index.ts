// The module's exports. The build writes their types to src/generated/bindings.ts.

import { configureThread } from "./job";
import { configureSubtraction } from "./subtraction";

export { allButExtend } from "./allBut";
export { boardFinish, boardGather } from "./boards/index";
export { countFound, rayOutcomes } from "./boards/rayOutcomes";
export { emitBits } from "./boards/stepOutcomes";
export { emitValues } from "./boards/steps";
export { areSameBytes, copyRows } from "./boards/tiles";
export { breakingMex } from "./breaking";
export * from "./constants";
export { bestFinalRepeat } from "./finalRepeat";
export { graphWalk } from "./graph";
export { octalFinish, octalGather, octalPrepare } from "./octal/index";
export { restsFinish, restsGather, restsPrepare } from "./octal/rests";
export { shiftsFinish, shiftsGather } from "./outcomes/shifts";
export { sieveFinish, sieveGather, sievePrepare } from "./outcomes/sieve";
export { spreadFinish, spreadGather, spreadPrepare } from "./outcomes/spread";
export { extendRuns } from "./pattern";
export { probesFinish, probesGather, probesPrepare } from "./probes/index";
export { productFinish, productGather } from "./product";
export { findWindow, saveWindow, slideBits } from "./repeat";
export {
  listDivisors,
  ruleGcd,
  ruleIsPrime,
  ruleLcm,
  rulePower,
  ruleRoot,
} from "./rule/arithmetic";
export { leastUnstamped, mexWithInterval, prepareInterval } from "./rule/interval";
export { sieveDivisors } from "./rule/sieve";
export { runsFinish, runsGather, runsPrepare } from "./runs/index";
export { listMasks, listSubsets } from "./search/families";
export { solveSets } from "./search/index";
export { prepareWalks, walkTree } from "./search/lazy";
export { listLeastPrimes } from "./search/repeat";
export { tallySets } from "./search/tally";
export { plantTree } from "./search/tree";
export { takeAwayExtend, takeAwayPrepare } from "./takeAway/index";
export { countBelowLeast, countBits, tallyValues } from "./tally";
export { widen } from "./values/cells";
export { lanesFinish, lanesGather, lanesPrepare } from "./values/lanes/index";
export { layersFinish, layersGather, layersPrepare } from "./values/layers/index";
export { marksFinish, marksGather } from "./values/marks/index";
export { fetched } from "./values/marks/options";

/** Before each slice, on each of its threads. */
export function configure(rank: u32): void {
  configureThread(rank);
  configureSubtraction();
}
