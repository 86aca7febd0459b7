import type { MovesLoader } from "../text/moves.js";
import type { Dialect } from "./parser.js";

/** How a game's text is read. */
export interface TextOptions {
  readonly load?: MovesLoader;
  readonly dialect?: Dialect;
}
