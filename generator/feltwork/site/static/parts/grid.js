// The 13×13 range grid. In a cell, width is an action's share and height the hand's weight.

import { el, percent } from "./dom.js";

/**
 * @typedef {object} Action
 * @property {string} label as "Bet 12"
 * @property {"fold" | "passive" | "bet" | "all-in"} kind picks the colour
 * @property {number} [share] of the whole range
 */

/**
 * @typedef {object} Cell
 * @property {string} name as "AKs"
 * @property {number} weight from 0 to 1
 * @property {number[]} shares one for each action
 */

const SIDE = 13;
const PATTERNS = 4;
/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * The classes that paint an action. The sizes in use share a colour and differ by pattern.
 * @param {Action[]} actions
 * @param {number} index
 */
export function paint(actions, index) {
  const { kind } = actions[index];
  const earlier = actions.slice(0, index).filter((each) => each.kind === kind && each.share !== 0);
  return `fw-fill fw-fill--${kind} fw-fill--${earlier.length % PATTERNS}`;
}

/**
 * Shares side by side, the most aggressive action on the left.
 * @param {Action[]} actions
 * @param {number[]} shares
 * @param {Record<string, any>} [attributes]
 */
export function shareBar(actions, shares, attributes = {}) {
  const parts = shares.map(
    (share, i) =>
      share >= 0.005 && el("span", { class: paint(actions, i), style: `flex:${share}` }),
  );
  return el("span", { class: "fw-shares", ...attributes }, parts.reverse());
}

/**
 * "Check 40%, Bet 12 60%"
 * @param {Action[]} actions
 * @param {number[]} shares
 */
export function sharesText(actions, shares) {
  return shares
    .flatMap((share, i) => (share >= 0.005 ? `${actions[i].label} ${percent(share, 0)}` : []))
    .join(", ");
}

/**
 * The grid is one tab stop; the arrow keys move within it.
 * @param {object} grid
 * @param {string} grid.label what it shows, for screen readers
 * @param {Action[]} grid.actions
 * @param {Cell[]} grid.cells 169 of them, by rows, AA first
 * @param {number} [grid.selected]
 * @param {(index: number) => void} [grid.onSelect]
 */
export function rangeGrid({ label, actions, cells, selected, onSelect }) {
  let current = selected ?? 0;

  /** @param {number} index */
  function select(index) {
    squares[current].tabIndex = -1;
    squares[current].ariaSelected = "false";
    current = index;
    squares[current].tabIndex = 0;
    squares[current].ariaSelected = "true";
    squares[current].focus();
    onSelect?.(index);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = event.key === "Enter" || event.key === " " ? [0, 0] : STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const within = (/** @type {number} */ place) => Math.max(0, Math.min(SIDE - 1, place));
    select(
      within(Math.floor(current / SIDE) + step[0]) * SIDE + within((current % SIDE) + step[1]),
    );
  }

  const squares = cells.map(({ name, weight, shares }, index) => {
    const held = actions.length > 1 ? sharesText(actions, shares) : `weight ${percent(weight, 0)}`;
    const words = `${name}: ${weight > 0 ? held : "not in the range"}`;
    return el(
      "div",
      {
        class: weight > 0 ? "fw-cell" : "fw-cell fw-cell--empty",
        role: "gridcell",
        tabindex: index === current ? 0 : -1,
        title: words,
        "aria-label": words,
        "aria-selected": String(index === selected),
        "data-hand": name,
        "data-key": `${label} ${name}`,
        onclick: () => select(index),
      },
      weight > 0 && shareBar(actions, shares, { style: `height:${percent(weight)}` }),
      el("span", { class: "fw-cell__name" }, name),
    );
  });
  const rows = Array.from({ length: SIDE }, (_, row) =>
    el("div", { role: "row" }, squares.slice(row * SIDE, (row + 1) * SIDE)),
  );
  return el("div", { class: "fw-grid", role: "grid", "aria-label": label, onkeydown }, rows);
}
