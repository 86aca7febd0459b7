// The numbers that TypeScript needs too. The build writes them to src/generated/layout.ts.

import { Play } from "./search/state";

export { PACKED_BYTES as BREAKING_PACKED_BYTES } from "./breaking";
export { KERNEL_SETUP, SETTINGS, SETTINGS_BYTES, TURN } from "./job";
export { SIXTEEN_ROWS as OCTAL_SIXTEEN_ROWS_BYTES } from "./octal/marks";
export { BLOCK as SHIFTS_BLOCK } from "./outcomes/shifts";
export { BLOCK as SIEVE_BLOCK } from "./outcomes/sieve";
export { BLOCK as SPREAD_BLOCK } from "./outcomes/spread";
export {
  ANCHORS_BYTES as RUNS_ANCHORS_BYTES,
  FEW_MOVES,
  LAST_HEAP_BITS,
  LEAST_PATTERN_WINDOW,
} from "./pattern";
export {
  BITS as PROBES_RINGS_END,
  BLOCK as PROBES_BLOCK,
  RARE_MOVES as PROBES_RARE_MOVES,
  VALUES as PROBES_VALUES,
} from "./probes/rings";
export { STAMP_BYTES as PRODUCT_STAMP_BYTES } from "./product";
export { DIVISORS_BYTES as RULE_DIVISORS_BYTES } from "./rule/arithmetic";
export { SEGMENT as RULE_SEGMENT, SIEVE_BYTES as RULE_SIEVE_BYTES } from "./rule/sieve";
export { BLOCK as RUNS_BLOCK, LEAVES as RUNS_LEAVES } from "./runs/index";
export { MOST_PLANES as SEARCH_PLANES, MOST_WINDOW as SEARCH_WINDOW } from "./search/game";
export { WALKS_END as SEARCH_WALKS_END } from "./search/lazy";
export { PLANE as SEARCH_PLANE_BYTES } from "./search/planes";
export { SMALL as SEARCH_SMALL } from "./search/state";
export {
  FOLDER_BYTES as TAKE_AWAY_FOLDER_BYTES,
  PAGE as TAKE_AWAY_PAGE,
  STATE_BYTES as TAKE_AWAY_STATE_BYTES,
} from "./takeAway/calendar";
export { VALUES as TAKE_AWAY_VALUES } from "./takeAway/state";
export { BLOCK as LANES_BLOCK, MOST_OCTETS as LANES_OCTETS } from "./values/lanes/far";
export { MARKS as LANES_OCTETS_BYTES } from "./values/lanes/index";
export { MASKS_BYTES as LANES_MASKS_BYTES } from "./values/lanes/serial";
export { BATCH_HEAPS as LAYERS_BATCH, BLOCK as LAYERS_BLOCK } from "./values/layers/index";
export { BLOCK as MARKS_BLOCK } from "./values/marks/index";

export const STATIC_END: usize = __heap_base;
export const NORMAL_PLAY: u32 = Play.Normal;
export const MISERE_PLAY: u32 = Play.Misere;
export const SINK_PLAY: u32 = Play.Sink;
export const LOSING_PLAY: u32 = Play.Losing;
export { RAYS_BAND, RAYS_TILE } from "./boards/rays";
export { LOSING_BITS, ONE_HOT_8, ONE_HOT_16, VALUES_16, VALUES_32 } from "./boards/state";
