// Draws a node of the preflop library: the seats with their actions, and the grids.

import { badge, el, percent } from "../../parts/dom.js";
import { rangeGrid } from "../../parts/grid.js";
import { copyButton } from "../../parts/proof.js";
import { copyRanges, strategyPanel } from "../../parts/strategy.js";

/** @typedef {import("./nodes.js").Chart} Chart */
/** @typedef {{name: string, combos: string[]}[]} Hands */
/** @typedef {{hand?: string, onSelect: (hand: string) => void}} Selection */

/**
 * @param {Chart} chart
 * @param {(line: string) => void} go
 */
function seatStrip({ turns, line }, go) {
  const taken = line.split(" ");
  const columns = turns.map((turn, step) => {
    const head = { type: "button", "data-key": `${step}`, onclick: () => go(turn.line) };
    const actions = turn.actions.map((action) =>
      el(
        "button",
        {
          type: "button",
          class: action.is_played ? null : "fw-turn__unused",
          title: action.is_played ? null : "No hand plays this",
          "data-key": `${step} ${action.token}`,
          "aria-pressed": String(taken[step] === action.token),
          onclick: () => go(action.line),
        },
        el("span", { class: `fw-swatch fw-fill--${action.kind}` }),
        action.label,
      ),
    );
    const group = { class: "fw-turn", role: "group", "aria-label": turn.seat };
    return el(
      "div",
      { ...group, "aria-current": String(turn.line === line) },
      el("button", { ...head, class: "fw-turn__seat" }, turn.seat),
      actions,
    );
  });
  return el("div", { class: "fw-turns" }, columns);
}

/**
 * @param {import("./nodes.js").StrategyRows} rows
 * @param {Hands} hands
 * @param {Selection} selection
 */
export function decisionPanel({ seat, weights, actions, copies }, hands, selection) {
  const cells = hands.map(({ name, combos: [cards, ...twins] }, i) => {
    const [weight, shares] = [weights[i], actions.map((action) => action.shares[i])];
    const ev = actions.map((action) => action.ev[i]);
    const combo = { cards, twins, weight, shares, ev, hand: null, equity: null, why: null };
    return { name, weight, shares, combos: weight > 0 ? [combo] : [] };
  });
  return [
    strategyPanel({ actions, cells }, { label: `The strategy of ${seat}`, ...selection }),
    copies.length > 0 && copyRanges(copies),
  ];
}

/**
 * @param {Chart["ranges"]} ranges
 * @param {Hands} hands
 */
function rangeGrids(ranges, hands) {
  const grids = ranges.map(({ seat, share, weights, text }) => {
    const cells = hands.map(({ name }, i) => ({ name, weight: weights[i], shares: [1] }));
    return el(
      "section",
      {},
      el("h3", {}, `${seat}: ${percent(share)} of hands`),
      rangeGrid({ label: seat, actions: [{ label: "Held", kind: "passive" }], cells }),
      copyButton(`Copy range: ${seat}`, () => text),
    );
  });
  return el("div", { class: "fw-ranges" }, grids);
}

/**
 * @param {Chart} chart
 * @param {Hands} hands
 * @param {Selection} selection
 * @param {(line: string) => void} go
 */
export function drawChart(chart, hands, selection, go) {
  const isOver = chart.ranges.length > 0;
  return [
    seatStrip(chart, go),
    el(isOver ? "p" : "h2", {}, chart.title),
    ...chart.cautions.map((words) => el("p", { class: "fw-caution" }, words)),
    ...(chart.strategy ? decisionPanel(chart.strategy, hands, selection) : []),
    isOver && rangeGrids(chart.ranges, hands),
    el(
      "p",
      { class: "fw-note" },
      badge("heuristic"),
      " Solved for chips, with a model in place of play after the flop; ± is its usual error. On the command line: ",
      el("code", { id: "fw-command" }, chart.command),
    ),
  ];
}
