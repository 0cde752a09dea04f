// node run_webassembly.mjs MODULE MEMORY CALLS: makes the calls on the memory file, in place.
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";

const PAGE = 1 << 16;
const [module, file, calls] = argv.slice(2);
const before = readFileSync(file);
const memory = new WebAssembly.Memory({ initial: 2 + Math.floor(before.length / PAGE) });
const bytes = new Uint8Array(memory.buffer, PAGE, before.length);
bytes.set(before);
const stack = new WebAssembly.Global({ value: "i32", mutable: true }, PAGE);
const env = { __linear_memory: memory, __stack_pointer: stack };
const { instance } = await WebAssembly.instantiate(readFileSync(module), { env });
const run = /** @type {(...numbers: number[]) => void} */ (instance.exports.feltwork_run);
for (const call of JSON.parse(calls)) run(PAGE, ...call);
writeFileSync(file, bytes);
