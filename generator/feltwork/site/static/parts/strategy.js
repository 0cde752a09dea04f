// One decision: how often the range takes each action, its grid, and the combos of one hand.

import { cards } from "./cards.js";
import { el, fill, percent } from "./dom.js";
import { paint, rangeGrid, shareBar, sharesText } from "./grid.js";

/**
 * @typedef {object} Combo
 * @property {string} cards
 * @property {string | null} hand as "top pair"
 * @property {number} weight
 * @property {number[]} shares
 * @property {(number | null)[]} ev
 * @property {number | null} equity
 * @property {string | null} why
 */

/**
 * What `strategy_view` in feltwork/web/strategy.py returns.
 * @typedef {object} Strategy
 * @property {(import("./grid.js").Action & {token: string, share: number, combos: number})[]} actions
 * @property {(import("./grid.js").Cell & {combos: Combo[]})[]} cells
 */

/** @param {Strategy["actions"]} actions */
export function legend(actions) {
  const items = actions.map(({ label, share, combos }, i) =>
    el(
      "li",
      {},
      el("span", { class: `fw-swatch ${paint(actions, i)}` }),
      el("span", {}, label),
      el("b", {}, percent(share)),
      el("small", {}, `${Number(combos.toFixed(1))} combos`),
    ),
  );
  return el("ul", { class: "fw-legend" }, items.reverse());
}

/**
 * Combos that play alike for the same reason are shown once.
 * @param {Combo[]} combos
 * @param {(combo: Combo) => string} likeness
 */
function alike(combos, likeness) {
  /** @type {Map<string, Combo[]>} */
  const groups = new Map();
  for (const combo of combos) {
    const key = likeness(combo);
    groups.set(key, [...(groups.get(key) ?? []), combo]);
  }
  return [...groups.values()];
}

/**
 * @param {Strategy["actions"]} actions
 * @param {Combo} combo
 * @param {string} unit
 */
function facts(actions, { weight, equity, ev }, unit) {
  const signed = (/** @type {number} */ value) =>
    (Math.abs(value) < 0.005 ? 0 : value).toFixed(2).replace("-", "−");
  return [
    ...(equity === null ? [] : [["Equity", percent(equity)]]),
    ...(weight < 0.995 ? [["Weight", percent(weight, 0)]] : []),
    ...ev.flatMap((value, i) =>
      value === null
        ? []
        : [[`EV of ${actions[i].label.toLowerCase()}`, `${signed(value)} ${unit}`]],
    ),
  ];
}

/**
 * @param {Strategy["actions"]} actions
 * @param {Strategy["cells"][number]} cell
 * @param {string} unit
 */
function handDetail(actions, { name, combos }, unit) {
  const likeness = (/** @type {Combo} */ combo) =>
    [sharesText(actions, combo.shares), facts(actions, combo, unit), combo.hand, combo.why].join();
  const groups = alike(combos, likeness).map(([first, ...rest]) =>
    el(
      "li",
      {},
      el(
        "div",
        { class: "fw-hand__cards" },
        [first, ...rest].map((combo) => cards(combo.cards)),
        first.hand && el("small", {}, first.hand),
      ),
      el("b", {}, sharesText(actions, first.shares)),
      shareBar(actions, first.shares),
      first.why && el("p", {}, first.why),
      el(
        "dl",
        {},
        facts(actions, first, unit).map(([term, value]) => [
          el("dt", {}, term),
          el("dd", {}, value),
        ]),
      ),
    ),
  );
  const count = `${combos.length} ${combos.length === 1 ? "combo" : "combos"}`;
  return [
    el("h2", {}, name, el("small", {}, combos.length ? count : "not in the range")),
    el("ul", {}, groups),
  ];
}

/**
 * @param {Strategy} strategy
 * @param {object} options
 * @param {string} options.label whose strategy it is, for screen readers
 * @param {string} [options.unit] of the EVs
 * @param {string} [options.hand] the hand to open first, if the range holds it
 * @param {(hand: string) => void} [options.onSelect]
 */
export function strategyPanel({ actions, cells }, { label, unit = "bb", hand, onSelect }) {
  const held = cells.filter((cell) => cell.weight > 0);
  const first = held.find((cell) => cell.name === hand) ?? held[0] ?? cells[0];
  const detail = el(
    "div",
    { class: "fw-hand", role: "group", "aria-label": "Combos", "aria-live": "polite", tabindex: 0 },
    handDetail(actions, first, unit),
  );
  const grid = rangeGrid({
    label,
    actions,
    cells,
    selected: cells.indexOf(first),
    onSelect(index) {
      fill(detail, handDetail(actions, cells[index], unit));
      onSelect?.(cells[index].name);
    },
  });
  return el(
    "div",
    { class: "fw-strategy" },
    legend(actions),
    el("div", { class: "fw-strategy__body" }, grid, detail),
    el(
      "small",
      {},
      "In a cell, width is an action's share, and height how much of the hand is held.",
    ),
  );
}
