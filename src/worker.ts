// A worker, with every ruleset and every task. The build bundles this file into one string.

import "./rulesets/index.js";
import { graphTask } from "./graphs/task.js";
import { proveClassTask } from "./laws/proveClass.js";
import { genusTask } from "./misere/genusTask.js";
import { quotientTask } from "./misere/quotientTask.js";
import { serve } from "./runtime/serve.js";
import { fitTask } from "./search/fit/index.js";
import { searchTask } from "./search/task.js";
import { verifyTask } from "./sums/walk.js";
import { capRowsTask } from "./tables/capRows.js";
import { collectTask } from "./tables/collect.js";
import { periodTask } from "./tables/period.js";
import { pickTask } from "./tables/pick.js";
import { scanTask } from "./tables/scan.js";

serve([
  capRowsTask,
  collectTask,
  fitTask,
  genusTask,
  graphTask,
  periodTask,
  pickTask,
  proveClassTask,
  quotientTask,
  scanTask,
  searchTask,
  verifyTask,
]);
