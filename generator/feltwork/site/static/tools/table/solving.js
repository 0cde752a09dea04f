// "Solve this": the solver's answer beside the engine's. web/calls/grading.py does the solving.

import { button, PRIMARY, switcher } from "../../parts/controls.js";
import { badge, el, figures, fill } from "../../parts/dom.js";
import { rangeGrid } from "../../parts/grid.js";
import { handDetail, legend } from "../../parts/strategy.js";
import { CallError, canonical, python } from "../../python/client.js";

/** @type {[string, string][]} */
const TREES = [
  ["quick", "The engine's sizes"],
  ["full", "Every size, slowly"],
];

/** The solve of the decision that is shown: first its strategy, then the engine's loss. */
export class Solving {
  /** @type {"idle" | "running" | "done"} */
  status = "idle";
  tree = "quick";
  /** @type {any} */
  answer;
  /** @type {any} */
  loss;
  problem = "";
  words = el("span", { role: "status" });
  bar = el("progress", { max: 1, "aria-label": "Solving" });
  /** @type {Record<string, string>} */
  #state = {};
  #current = new AbortController();
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /**
   * Forget a solve of another state, and begin this one's if it is wanted.
   * @param {{state: Record<string, string>, solvable: boolean}} view
   * @param {boolean} isWanted
   */
  follow({ state, solvable }, isWanted) {
    if (canonical(state) !== canonical(this.#state)) {
      this.#state = state;
      this.#forget();
    }
    if (isWanted && solvable && this.status === "idle") this.start();
  }

  /** @param {string} tree */
  choose(tree) {
    this.tree = tree;
    this.#forget();
    this.start();
  }

  async start() {
    const { signal } = (this.#current = new AbortController());
    const onProgress = (/** @type {{words: string, done: number}} */ { words, done }) => {
      this.words.textContent = words;
      this.bar.value = done;
    };
    const args = { state: this.#state, tree: this.tree };
    [this.status, this.problem] = ["running", ""];
    onProgress({ words: "Building the tree…", done: 0 });
    this.#redraw();
    try {
      this.answer = await python.call("grading.solve", args, { signal, onProgress });
      this.#redraw();
      this.loss = await python.call("grading.loss", args, { signal, onProgress });
      this.status = "done";
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof CallError)) throw error;
      [this.status, this.problem] = ["idle", error.message];
    }
    this.#redraw();
  }

  stop() {
    this.#current.abort();
    if (this.status === "running") this.status = "idle";
  }

  #forget() {
    this.stop();
    this.status = "idle";
    this.answer = this.loss = undefined;
  }
}

/** @param {import("../table.js").Table} table */
function controls(table) {
  const { solving } = table;
  const cancel = () => {
    solving.stop();
    table.draw();
  };
  const keyed = { "data-key": "solve" };
  return el(
    "div",
    { class: "fw-row fw-solving" },
    table.view.street === "turn" && switcher("Tree", TREES, solving.tree, (t) => solving.choose(t)),
    solving.status === "running" && [solving.bar, button("Cancel", cancel, keyed), solving.words],
    solving.status === "idle" && button("Solve", () => solving.start(), { ...PRIMARY, ...keyed }),
  );
}

/**
 * Two grids that open the same hand.
 * @param {import("../table.js").Table} table
 * @param {{title: string, label: string, strategy: any}[]} sides
 */
function compared(table, sides) {
  /** @type {any[]} */
  const cells = sides[0].strategy.cells;
  const held = cells.filter((cell) => cell.weight > 0);
  const selected = cells.indexOf(held.find((cell) => cell.name === table.sight.hand) ?? held[0]);
  const details = sides.map(({ title }) =>
    el("div", { class: "fw-hand", role: "group", "aria-label": `${title}: combos`, tabindex: 0 }),
  );
  const open = (/** @type {number} */ index) =>
    sides.forEach(({ strategy }, side) =>
      fill(details[side], handDetail(strategy.actions, strategy.cells[index])),
    );
  const onSelect = (/** @type {number} */ index) => {
    table.look({ hand: cells[index].name });
    table.draw();
  };
  open(selected);
  const columns = sides.map(({ title, label, strategy }, side) =>
    el(
      "section",
      {},
      el("h3", {}, title, " ", badge(label)),
      legend(strategy.actions.filter((/** @type {any} */ { share }) => share > 0)),
      rangeGrid({ label: title, ...strategy, selected, onSelect }),
      details[side],
    ),
  );
  return el("div", { class: "fw-pair fw-pair--compared" }, columns);
}

/** @param {import("../table.js").Table} table */
export function solverPanel(table) {
  const { answer, loss, problem } = table.solving;
  return [
    controls(table),
    el("p", { class: "fw-problem", role: "alert" }, problem),
    answer && figures([...(loss?.figures ?? []), ...answer.figures]),
    answer?.warning && el("p", { class: "fw-estimate" }, answer.warning),
    answer?.strategy &&
      compared(table, [
        { title: "The engine", label: "heuristic", strategy: table.view.strategy },
        { title: "The solver", label: "bounded", strategy: answer.strategy },
      ]),
    answer && el("p", { class: "fw-note" }, answer.method, " ", loss?.method),
  ];
}
