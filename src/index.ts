// The public API. It runs anywhere; what touches files is in node.ts.

export { type CapRow, capTable } from "./api/capTable.js";
export {
  type Certificate,
  type CertificateCheck,
  certify,
  checkCertificate,
} from "./api/certificate.js";
export { type CountOptions, count, countByHistogram } from "./api/count.js";
export { type ExplainOptions, type Explanation, explain } from "./api/explain.js";
export { type FamilyGame, gamesOf } from "./api/family.js";
export { type Genera, type GenusOptions, genus } from "./api/genus.js";
export type { LawCertificate } from "./api/lawCertificate.js";
export { type MisereOptions, type MisereQuotient, misere } from "./api/misere.js";
export { describeGame, type GameTraits, parseCount, traitsOfGame } from "./api/parse.js";
export { type Period, type PeriodOptions, period, type ShownPeriod } from "./api/period.js";
export {
  describeMove,
  type Option,
  optionsOf,
  type ParsedPosition,
  parsePosition,
  parseSum,
  playMove,
  positionInTable,
  spellPosition,
} from "./api/positions.js";
export { type Law, type LawClass, type ProveOptions, prove } from "./api/prove.js";
export type { QuotientCertificate } from "./api/quotientCertificate.js";
export {
  type OutcomesOptions,
  outcomes,
  type Statistics,
  type StatisticsOptions,
  type StreamOptions,
  statistics,
  stream,
} from "./api/scan.js";
export { type SearchOptions, type SearchResult, search } from "./api/search.js";
export type { SizeInput } from "./api/size.js";
export { type Move, type Solution, type SolveOptions, solve } from "./api/solve.js";
export { type TableOptions, table } from "./api/table.js";
export { type TablesOptions, tables } from "./api/tables.js";
export { type TermKind, type Terms, type TermsOptions, terms } from "./api/terms.js";
export { value } from "./api/value.js";
export { type RandomSums, type Verification, verify } from "./api/verify.js";
export { type WholeTable, wholeTable } from "./api/wholeTable.js";
export { type ErrorCode, InputError, RunError, WorkerError } from "./base/errors.js";
export type { Progress } from "./base/work.js";
export type { Chunk, Values } from "./engine/values.js";
export type { Place } from "./game/ruleset.js";
export type { LawPiece } from "./laws/law.js";
export { type Axis, chart, type PointsChart } from "./pictures/chart.js";
export type { Picture } from "./pictures/pixels.js";
export { type PictureOptions, picture } from "./pictures/table.js";
export type { OptionsGame } from "./rulesets/given/rules.js";
export type { GraphPosition } from "./rulesets/graph/rules.js";
export { type Game, type GameInput, parseGame } from "./rulesets/parse.js";
export type { PositionInput } from "./rulesets/position.js";
export type { CapFunction } from "./rulesets/takeAway/rules.js";
export { createPool, type Pool, type RunOptions } from "./runtime/options.js";
export type { Fit } from "./search/fit/law.js";
export type { Family } from "./search/plan.js";
export type { Points } from "./search/points.js";
export type { SearchRow } from "./search/rows.js";
export type { Counts } from "./sums/counting.js";
export { mex, nimProduct, nimSum } from "./sums/nimbers.js";
export type { IndexedTable } from "./tables/collect.js";
export type { ValueOptions } from "./tables/reach.js";
export type { FirstHeap } from "./tables/tally.js";
export type { CountInput } from "./text/numbers.js";
