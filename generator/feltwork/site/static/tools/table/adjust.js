// Changing one decision: two sliders, and a brush that paints hands with an action.

import { button } from "../../parts/controls.js";
import { el } from "../../parts/dom.js";
import { paint } from "../../parts/grid.js";
import { python } from "../../python/client.js";
import { dropping, editedStep } from "./state.js";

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
  const value = table.chosen[key];
  const usual = table.view.sliders?.[name];
  const shown = el("b", {}, value ? `${value}×` : usual === undefined ? "…" : `${usual}×, his own`);
  const start = Number(value ?? usual ?? 1);
  const range = { min: 0, max: Math.max(2.5, Math.ceil(start)), step: 0.05, value: start };
  const input = el("input", { type: "range", "aria-label": label, "data-key": name, ...range });
  input.oninput = () => (shown.textContent = `${input.value}×`);
  input.onchange = () => table.change(label, { [key]: input.value });
  input.disabled = !value && usual === undefined;
  return el("label", { class: "fw-slider" }, el("span", {}, label, shown), input);
}

/** The views whose sliders have been asked for. @type {WeakSet<object>} */
const measured = new WeakSet();

/**
 * After the flop it takes the engine some work to say what a profile comes to.
 * @param {Table} table
 */
async function measureSliders(table) {
  const { view } = table;
  if (view.sliders || measured.has(view)) return;
  measured.add(view);
  // After a failure they rest at 1, and moving one reports the cause.
  view.sliders = await python.call("table.sliders", view.state).catch(() => ({ range: 1, aggression: 1 }));
  if (view === table.view) table.draw();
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
  const { view, chosen: state } = table;
  measureSliders(table);
  const isOwn = (/** @type {string} */ key) => editedStep(key) === view.at;
  const tokens = ["", ...view.options.map((/** @type {any} */ { token }) => token)];
  const token = tokens.find((each) => each === table.brush);
  for (const hand of view.painted) {
    panel.querySelector(`[data-hand="${hand}"]`)?.classList.add("fw-cell--painted");
  }
  if (token !== undefined) {
    paintable(/** @type {HTMLElement} */ (panel.querySelector(".fw-grid")), (hands) => {
      table.look({ hand: hands[hands.length - 1] });
      // At the decision that the reader sees, even if he has asked for a later one.
      const args = () => ({ state: { ...table.state, at: `${view.at}` }, token, hands: `${hands}` });
      table.request({ label: "Paint", call: () => ["table.paint", args()] });
    });
  }
  const reset = () => table.change("Reset", dropping(table.chosen, isOwn), { keep: true });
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
