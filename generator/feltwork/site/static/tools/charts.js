// The preflop chart browser. It reads the library's files itself, so it starts no Python.

import { badge, el, fill } from "../parts/dom.js";
import { LinkError, readLink, writeLink } from "../parts/link.js";
import { examples } from "../python/client.js";
import { fetchSolution, Point } from "./charts/solution.js";
import { decision, ending, seatStrip } from "./charts/view.js";

/** @typedef {{players: string, stack: string, line: string}} State */
/** @typedef {{players: number, label: string, files: Record<string, string>}} Table */

/** @type {{whole: number, tables: Table[], hands: import("./charts/view.js").Hands}} */
const { whole, tables, hands } = examples[0].result;
const root = /** @type {HTMLElement} */ (document.getElementById("fw-tool"));
const START = { players: "8", stack: "30", line: "" };

/** @type {{address: string, solution: ReturnType<typeof fetchSolution>} | undefined} */
let loaded;
/** The hand that is open stays open as the spot changes. @type {string | undefined} */
let hand;
let requests = 0;

/**
 * The points along a line, as far as the tree has it. A raise takes this stack's size.
 * @param {Point} start
 * @param {string[]} line
 */
function follow(start, line) {
  const trail = [start];
  for (const wanted of line) {
    const point = trail[trail.length - 1];
    const token = point.tokens.find((offered) => offered[0] === wanted[0]);
    if (!token) break;
    trail.push(point.child(token));
  }
  return trail;
}

/**
 * @param {string} label
 * @param {[string, string][]} choices each value with its words
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function chips(label, choices, chosen, choose) {
  const buttons = choices.map(([value, words]) => {
    const state = { "data-key": `${label} ${value}`, "aria-pressed": String(value === chosen) };
    const onclick = () => choose(value);
    return el("button", { class: "fw-chip", type: "button", ...state, onclick }, words);
  });
  return el("div", { class: "fw-row", role: "group", "aria-label": label }, el("b", {}, label), buttons);
}

/**
 * @param {State} state
 * @param {Table} table
 */
function pickers(state, table) {
  /** @type {[string, string][]} */
  const sizes = tables.map(({ players, label }) => [String(players), label]);
  /** @type {[string, string][]} */
  const stacks = Object.keys(table.files).map((stack) => [stack, stack]);
  return [
    chips("Table", sizes, state.players, (players) => show({ ...state, players, line: "" })),
    chips("Stack, bb", stacks, state.stack, (stack) => show({ ...state, stack })),
  ];
}

/**
 * @param {State} state
 * @param {Point[]} trail
 */
function chart(state, trail) {
  const here = trail[trail.length - 1];
  const line = here.line.length ? ` --line "${here.line.join(" ")}"` : "";
  const command = `feltwork advise --players ${state.players} --stack ${state.stack}${line}`;
  const unreached =
    `Unreached: ${here.unreached} never plays this line. ` +
    "The hands that lose least by it stand in for that range, so this is only a guide.";
  return [
    seatStrip(trail, (line) => show({ ...state, line: line.join(" ") })),
    !here.ending && el("h2", {}, `${here.seat} to act, pot ${Number(here.pot.toFixed(2))} bb`),
    here.unreached && el("p", { class: "fw-caution" }, unreached),
    here.ending
      ? ending(trail, hands)
      : decision(here, hands, { hand, onSelect: (name) => (hand = name) }),
    el(
      "p",
      { class: "fw-note" },
      badge("heuristic"),
      " Solved for chips, with a model in place of play after the flop. On the command line: ",
      el("code", { id: "fw-command" }, command),
    ),
  ];
}

/**
 * @param {State} state
 * @param {string} [problem] to tell the reader
 */
async function show(state, problem = "") {
  const table = tables.find(({ players }) => String(players) === state.players);
  if (!table || !Object.hasOwn(table.files, state.stack)) {
    return show(START, "The library has no such table or stack.");
  }
  const [address, request] = [table.files[state.stack], ++requests];
  if (loaded?.address !== address) loaded = { address, solution: fetchSolution(address, whole) };
  root.ariaBusy = "true";
  const solution = await loaded.solution.catch(() => undefined);
  if (request !== requests) return;

  const wanted = state.line.split(" ").filter(Boolean);
  const trail = solution && follow(new Point(solution), wanted);
  if (trail) {
    if (trail.length <= wanted.length) problem = "This tree lacks the rest of that line.";
    state = { ...state, line: trail[trail.length - 1].line.join(" ") };
    writeLink(state);
  } else {
    loaded = undefined;
    problem = "The solution could not be loaded. Check the connection, and choose it again.";
  }
  const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.key;
  const alert = el("p", { class: "fw-problem", role: "alert" }, problem);
  fill(root, pickers(state, table), alert, trail && chart(state, trail));
  /** @type {HTMLElement | null} */ (root.querySelector(`[data-key="${focused}"]`))?.focus();
  const turns = root.querySelector(".fw-turns");
  const current = /** @type {HTMLElement | null} */ (root.querySelector("[aria-current=true]"));
  turns?.scrollTo(current ? current.offsetLeft - turns.clientWidth / 2 : turns.scrollWidth, 0);
  root.ariaBusy = "false";
}

function openLink() {
  try {
    show({ ...START, ...readLink() });
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    show(START, error.message);
  }
}

root.classList.add("fw-charts");
addEventListener("hashchange", openLink);
openLink();
