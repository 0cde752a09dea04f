// The preflop chart browser. feltwork/web/calls/charts.py works out every node.

import { button, keepingFocus } from "../parts/controls.js";
import { el, fill } from "../parts/dom.js";
import { LinkError, readLink, writeLink } from "../parts/link.js";
import { namedTable } from "../parts/tables.js";
import { waitingText } from "../parts/tool.js";
import { reveal } from "../parts/waiting.js";
import { CallError, examples, python } from "../python/client.js";
import { findChart } from "./charts/nodes.js";
import { drawChart } from "./charts/view.js";

/** @typedef {import("./charts/nodes.js").State} State */
/** @typedef {import("../parts/tables.js").TableOption & {files: Record<string, string>}} Table */

/** @type {{tables: Table[], hands: import("./charts/view.js").Hands}} */
const { tables, hands } = examples[0].result;
const root = /** @type {HTMLElement} */ (document.getElementById("fw-tool"));
const START = { table: tables[0].id, stack: "30", line: "" };

const pickers = el("div", { class: "fw-charts__part" });
const problem = el("p", { class: "fw-problem", role: "alert" });
const output = el("div", { class: "fw-charts__part fw-output" });
const waiting = el("p", { class: "fw-waiting", "aria-hidden": "true" });

/** What the reader chose last, which the chart may not show yet. @type {State} */
let wanted = START;
/** The hand that is open stays open as the spot changes. @type {string | undefined} */
let hand;
let current = new AbortController();

/**
 * A table keeps the stack that is chosen, if it has it.
 * @param {Table} table
 */
const stackAt = ({ stacks }) => stacks.find((stack) => stack === wanted.stack) ?? stacks[0];

/**
 * @param {string} label
 * @param {"table" | "stack"} key
 * @param {string[][]} choices each value with its words
 * @param {(value: string) => Partial<State>} [reset] what else a choice changes
 */
function chips(label, key, choices, reset = () => ({})) {
  const buttons = choices.map(([value, words]) =>
    button(words, () => choose({ [key]: value, ...reset(value) }), {
      class: "fw-chip",
      "data-key": `${label} ${value}`,
      "aria-pressed": String(value === wanted[key]),
    }),
  );
  return el("div", { class: "fw-row", role: "group", "aria-label": label }, el("b", {}, label), buttons);
}

/** @param {Table} table */
function drawPickers({ stacks }) {
  const games = tables.map(({ id, name }) => [id, name]);
  const depths = stacks.map((stack) => [stack, stack]);
  const afresh = (/** @type {string} */ table) => ({
    stack: stackAt(namedTable(tables, { table }) ?? tables[0]),
    line: "",
  });
  fill(pickers, chips("Table", "table", games, afresh), chips("Stack, bb", "stack", depths));
}

/** @param {import("./charts/nodes.js").Chart} chart */
function draw(chart) {
  const onSelect = (/** @type {string} */ name) => (hand = name);
  const nodes = drawChart(chart, hands, { hand, onSelect }, (line) => choose({ line }));
  keepingFocus(root, () => fill(output, nodes));
  const turns = root.querySelector(".fw-turns");
  const turn = /** @type {HTMLElement | null} */ (root.querySelector("[aria-current=true]"));
  turns?.scrollTo(turn ? turn.offsetLeft - turns.clientWidth / 2 : turns.scrollWidth, 0);
}

/**
 * A reader who walks the tree may come to a rare line, so Python starts to load now.
 * @param {Partial<State>} changes
 */
function choose(changes) {
  if (changes.line) python.start();
  show({ ...wanted, ...changes });
}

/**
 * @param {State} state
 * @param {string} [complaint] about the link
 * @returns {Promise<void>}
 */
async function show({ table: id, stack, line }, complaint = "") {
  const table = tables.find((each) => each.id === id);
  if (!table?.stacks.includes(stack)) return show(START, "The library has no such table or stack.");
  wanted = { table: id, stack, line };
  current.abort();
  const { signal } = (current = new AbortController());
  root.dataset.state = "working";
  keepingFocus(root, () => drawPickers(table));
  writeLink({ ...table.keys, stack, line });
  try {
    const chart = await findChart(wanted, table.files[stack], signal);
    signal.throwIfAborted();
    wanted = { table: id, stack, line: chart.moves };
    writeLink({ ...table.keys, stack, line: chart.line });
    fill(problem, complaint || chart.problem || null);
    draw(chart);
    root.dataset.state = "current";
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof CallError)) throw error;
    fill(problem, error.message, button("Try again", () => show(wanted)));
    reveal(problem);
    root.dataset.state = "failed";
  }
}

function openLink() {
  try {
    const linked = readLink() ?? {};
    const table = namedTable(tables, linked);
    wanted = START;
    show({ stack: table ? stackAt(table) : "", line: "", ...linked, table: table?.id ?? "" });
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    show(START, error.message);
  }
}

python.addEventListener("change", () => fill(waiting, waitingText()));
fill(waiting, waitingText());
root.classList.add("fw-charts");
fill(root, pickers, problem, output, waiting);
addEventListener("hashchange", openLink);
openLink();
