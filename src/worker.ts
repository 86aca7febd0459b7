// A worker, with every ruleset and every task. The build bundles this file into one string.

import "./rulesets/index.js";
import { proveClassTask } from "./laws/proveClass.js";
import { genusTask } from "./miserePlay/genusTask.js";
import { quotientTask } from "./miserePlay/quotientTask.js";
import { serve } from "./pool/worker.js";
import { verifyTask } from "./sums/walk.js";
import { collectTask } from "./tasks/collect.js";
import { graphTask } from "./tasks/graph.js";
import { periodTask } from "./tasks/period.js";
import { pickTask } from "./tasks/pick.js";
import { capRowsTask } from "./tasks/rows.js";
import { scanTask } from "./tasks/scan.js";
import { searchTask } from "./tasks/search.js";

serve([
  capRowsTask,
  collectTask,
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
