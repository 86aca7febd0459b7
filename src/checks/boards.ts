import { indexIn, placeIn, type Shape } from "../base/board.js";
import type { Vectors } from "../rulesets/boards/rules.js";
import { type Checker, defaultChecker } from "./checker.js";
import { Mex } from "./definition.js";

export const vectorsChecker: Partial<Checker<Vectors>> = {
  // With a negative entry, options may lie outside the board, and only the walk has those.
  define(rules, checked) {
    const { steps, rays } = rules;
    const shape = checked.shape as Shape;
    if ([...steps, ...rays].flat().some((entry) => entry < 0))
      return defaultChecker.define(rules, checked);
    const values = new Uint32Array(checked.count);
    const mex = new Mex();
    return {
      expected(index) {
        const place = placeIn(shape, index);
        mex.start();
        for (const vector of [...steps, ...rays]) {
          const most = Math.min(
            ...vector.map((entry, axis) => (entry > 0 ? place[axis] / entry : Infinity)),
          );
          const back = indexIn(shape, vector);
          const times = rays.includes(vector) ? most : Math.min(most, 1);
          for (let k = 1; k <= times; k++) mex.add(values[index - k * back]);
        }
        return mex.least();
      },
      enter(index, value) {
        values[index] = value;
      },
    };
  },
};
