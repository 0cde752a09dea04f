// Changing one decision: two sliders, and a brush that paints hands with an action.

import { button } from "../../parts/controls.js";
import { el } from "../../parts/dom.js";
import { paint } from "../../parts/grid.js";
import { editedStep, without } from "./state.js";

/** @typedef {import("../table.js").Table} Table */

const SLIDERS = [
  { name: "range", label: "Hands that put money in" },
  { name: "aggression", label: "Bets and raises" },
];

/**
 * @param {Table} table
 * @param {{name: string, label: string}} slider
 */
function slider(table, { name, label }) {
  const key = `edit.${table.view.at}.${name}`;
  const value = table.state[key];
  const shown = el("b", {}, value ? `${value}×` : "as the profile");
  const range = { min: 0, max: Math.max(2.5, Number(value) || 0), step: 0.05, value: value ?? 1 };
  const input = el("input", { type: "range", "aria-label": label, "data-key": name, ...range });
  input.oninput = () => (shown.textContent = `${input.value}×`);
  input.onchange = () => table.change({ [key]: input.value });
  return el("label", { class: "fw-slider" }, el("span", {}, label, shown), input);
}

/** @param {Table} table */
function brushes(table) {
  const { options } = table.view;
  /** @param {string} token @param {import("../../parts/dom.js").Child} words */
  const brush = (token, words) =>
    el(
      "button",
      {
        class: "fw-chip fw-move",
        type: "button",
        "aria-pressed": String(table.brush === token),
        "data-key": `brush ${token}`,
        onclick() {
          table.brush = table.brush === token ? undefined : token;
          table.draw();
        },
      },
      words,
    );
  return el(
    "div",
    { class: "fw-row", role: "group", "aria-label": "Brush" },
    el("span", { class: "fw-note" }, "Paint hands to"),
    options.map((/** @type {any} */ { token, label }, /** @type {number} */ index) =>
      brush(token, [el("span", { class: `fw-swatch ${paint(options, index)}` }), label]),
    ),
    brush("", "Erase"),
  );
}

/**
 * Let a click, a drag or the Enter key paint the cells of a grid.
 * @param {HTMLElement} grid
 * @param {(hands: string[]) => void} onStroke
 */
function paintable(grid, onStroke) {
  /** @type {Set<string> | undefined} */
  let stroke;
  /** @param {PointerEvent} event */
  function touch({ clientX, clientY }) {
    const cell = document.elementFromPoint(clientX, clientY)?.closest("[data-hand]");
    if (!stroke || !(cell instanceof HTMLElement)) return;
    stroke.add(cell.dataset.hand ?? "");
    cell.classList.add("fw-cell--wet");
  }
  grid.classList.add("fw-grid--painting");
  grid.onpointerdown = (event) => {
    if (event.button) return;
    stroke = new Set();
    grid.setPointerCapture(event.pointerId);
    touch(event);
  };
  grid.onpointermove = touch;
  grid.onlostpointercapture = () => {
    if (stroke?.size) onStroke([...stroke]);
    stroke = undefined;
  };
  grid.addEventListener("keydown", ({ key, target }) => {
    const hand = /** @type {HTMLElement} */ (target).dataset.hand;
    if (hand && (key === "Enter" || key === " ")) onStroke([hand]);
  });
}

/**
 * @param {Table} table
 * @param {HTMLElement} panel the decision's grid and combos
 */
export function adjuster(table, panel) {
  const { view, state } = table;
  const isOwn = (/** @type {string} */ key) => editedStep(key) === view.at;
  const tokens = ["", ...view.options.map((/** @type {any} */ { token }) => token)];
  const token = tokens.find((each) => each === table.brush);
  for (const hand of view.painted) {
    panel.querySelector(`[data-hand="${hand}"]`)?.classList.add("fw-cell--painted");
  }
  if (token !== undefined) {
    // Strokes that Python has not answered yet, whose call the next one replaces.
    /** @type {string[]} */
    const wet = [];
    paintable(/** @type {HTMLElement} */ (panel.querySelector(".fw-grid")), (hands) => {
      wet.push(...hands);
      table.look({ hand: hands[hands.length - 1] });
      table.derive("table.paint", { state, token, hands: wet.join(",") });
    });
  }
  const reset = () => table.go(without(state, isOwn), { keep: true });
  return [
    el(
      "div",
      { class: "fw-adjust" },
      el(
        "div",
        { class: "fw-sliders" },
        SLIDERS.map((each) => slider(table, each)),
        button("Reset", reset, { disabled: !Object.keys(state).some(isOwn) }),
      ),
      brushes(table),
    ),
    panel,
  ];
}
