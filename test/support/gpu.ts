// Chromium's software adapter, which lets Node run the real shaders with no GPU.

import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { lacks } from "./programs.js";

const ADAPTER = "/usr/lib/chromium/vk_swiftshader_icd.json";

export const lacksAdapter = lacks(existsSync(ADAPTER), `a software GPU (${ADAPTER})`);

// Commands that a test starts inherit these.
process.env.VK_ICD_FILENAMES = ADAPTER;
process.env.XDG_RUNTIME_DIR ??= tmpdir();
