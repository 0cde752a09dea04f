// Runs tsc on the site's scripts. It checks whatever they import, and has no list of files to pass
// over, so its faults in the files of exempt.json are dropped here.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

import exempt from "./exempt.json" with { type: "json" };

const command = ["node_modules/typescript/bin/tsc", "--checkJs", "--pretty", "false"];
const tsc = spawnSync(process.execPath, command, { encoding: "utf8" });
// A fault starts with its file's path, and its further lines are indented.
const reported = tsc.stdout.split(/\n(?=\S)/).filter((fault) => fault.trim());
const faults = [
  ...reported.filter((fault) => !exempt.some((path) => fault.startsWith(`${path}(`))),
  ...exempt.filter((path) => !existsSync(path)).map((path) => `lint/exempt.json: ${path} is gone`),
];
if (tsc.stderr || (tsc.status !== 0 && !reported.length)) faults.push(`tsc failed. ${tsc.stderr}`);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
