// One decision: how often the range takes each action, its grid, and the combos of one hand.

import { cards } from "./cards.js";
import { el, fill, percent, table } from "./dom.js";
import { paint, rangeGrid, shareBar, sharesText } from "./grid.js";
import { copyButton } from "./proof.js";

/**
 * @typedef {object} Combo
 * @property {string} cards
 * @property {string[]} [twins] other combos with the very same figures
 * @property {string | null} hand as "top pair"
 * @property {number} weight
 * @property {number[]} shares
 * @property {(number | null)[]} ev
 * @property {number | null} equity
 * @property {string | null} why
 */

/**
 * What `strategy_view` in feltwork/web/views/parts/strategy.py returns.
 * @typedef {object} Strategy
 * @property {(import("./grid.js").Action & {token: string, share: number, combos: number, error?: number})[]} actions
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
 * A record's four places as two, with halves away from zero, as a reason rounds them.
 * @param {number} value
 */
export const twoPlaces = (value) =>
  (Math.sign(value) * Math.floor((Math.round(Math.abs(value) * 10_000) + 50) / 100)) / 100;

/** @param {number} value */
export const signed = (value) => twoPlaces(value).toFixed(2).replace("-", "−");

/**
 * How far an EV may be off, where that has been measured.
 * @param {number} [error]
 */
export const giveOrTake = (error) =>
  Boolean(error) && el("small", { title: "The model’s usual error" }, ` ± ${error?.toFixed(2)}`);

/**
 * A row of text for each action, the most aggressive first: its share and its EV.
 * @param {Combo} combo
 */
const playRows = ({ shares, ev }) =>
  shares
    .map((share, index) => ({
      index,
      share: share >= 0.005 ? percent(share, 0) : "",
      ev: ev[index] === null ? "" : signed(ev[index]),
    }))
    .filter((row) => row.share || row.ev)
    .reverse();

/** @param {Combo} combo */
const facts = ({ hand, equity, weight, why }) =>
  [
    hand,
    equity !== null && `${why ? percent(twoPlaces(equity), 0) : percent(equity)} equity`,
    weight < 0.995 && `${weight < 0.005 ? "under 1%" : percent(weight, 0)} held`,
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * @param {Strategy["actions"]} actions
 * @param {Combo} combo
 * @param {string} unit
 */
function plays(actions, combo, unit) {
  const heads = ["Action", "Plays", `EV, ${unit}`].map((head) => el("th", { scope: "col" }, head));
  const rows = playRows(combo).map(({ index, share, ev }) =>
    el(
      "tr",
      { class: share && "fw-plays__taken" },
      el(
        "th",
        { scope: "row" },
        el("span", { class: `fw-swatch ${paint(actions, index)}` }),
        actions[index].label,
      ),
      el("td", {}, share),
      el("td", {}, ev, giveOrTake(actions[index].error)),
    ),
  );
  const head = el("thead", {}, el("tr", {}, heads));
  return el("table", { class: "fw-plays" }, head, el("tbody", {}, rows));
}

/**
 * @param {Strategy["actions"]} actions
 * @param {Strategy["cells"][number]} cell
 * @param {string} unit
 */
export function handDetail(actions, { name, combos: distinct }, unit = "bb") {
  const combos = distinct.flatMap((combo) =>
    [combo.cards, ...(combo.twins ?? [])].map((held) => ({ ...combo, cards: held })),
  );
  const likeness = (/** @type {Combo} */ combo) =>
    JSON.stringify([playRows(combo), facts(combo), combo.why]);
  const groups = alike(combos, likeness).map(([first, ...rest]) =>
    el(
      "li",
      {},
      el(
        "div",
        { class: "fw-hand__cards" },
        [first, ...rest].map((combo) => cards(combo.cards)),
      ),
      el("small", {}, facts({ ...first, hand: first.hand === name ? null : first.hand })),
      first.why && el("p", {}, first.why),
      plays(actions, first, unit),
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
 * @param {boolean} [options.bare] leaves the legend out, where buttons show the same
 */
export function strategyPanel({ actions, cells }, { label, unit = "bb", hand, onSelect, bare }) {
  const held = cells.filter((cell) => cell.weight > 0);
  const first = held.find((cell) => cell.name === hand) ?? held[0] ?? cells[0];
  const detail = el(
    "div",
    { class: "fw-hand", role: "group", "aria-label": "Combos", "aria-live": "polite", tabindex: 0 },
    handDetail(actions, first, unit),
  );
  // Late in a hand every weight is small, and at true height the grid would look empty.
  const fullest = actions.length > 1 ? Math.max(...held.map((cell) => cell.weight), 0) || 1 : 1;
  const grid = rangeGrid({
    label,
    actions,
    cells: cells.map((cell) => ({ ...cell, weight: cell.weight / fullest })),
    selected: cells.indexOf(first),
    onSelect(index) {
      fill(detail, handDetail(actions, cells[index], unit));
      onSelect?.(cells[index].name);
    },
  });
  return el(
    "div",
    { class: "fw-strategy" },
    !bare && legend(actions),
    el("div", { class: "fw-strategy__body" }, grid, detail),
    el(
      "small",
      {},
      "In a cell, width is an action's share, and height how much of the hand is held, next to the fullest.",
    ),
  );
}

/**
 * A button for each range of a decision.
 * @param {{label: string, text: string}[]} copies
 */
export function copyRanges(copies) {
  const buttons = copies.map(({ label, text }) => {
    const button = copyButton(label, () => text);
    button.ariaLabel = `Copy range: ${label}`;
    return button;
  });
  return el("div", { class: "fw-row fw-copies" }, el("span", { class: "fw-note" }, "Copy range"), buttons);
}

/**
 * How each class of hand, such as top pair, plays.
 * @param {string} heading
 * @param {any[]} classes
 * @param {import("./grid.js").Action[]} actions
 */
export function classTable(heading, classes, actions) {
  const numbers = ["Range", "Equity", "EV"].map((label) => ({ label, numeric: true }));
  const rows = classes.map(({ name, share, equity, ev, shares }) => [
    name,
    percent(share),
    equity === null ? "–" : percent(equity, 0),
    ev ?? "–",
    [shareBar(actions, shares), el("small", {}, sharesText(actions, shares))],
  ]);
  const columns = [{ label: "Class" }, ...numbers, { label: "Strategy" }];
  return rows.length > 0 && el("div", { class: "fw-classes" }, table(heading, columns, rows));
}
