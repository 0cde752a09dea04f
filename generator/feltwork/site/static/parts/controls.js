// Buttons, menus and switches for pages that redraw themselves, and the focus that must survive it.

import { el } from "./dom.js";

/**
 * Its label is its key for `keepingFocus`, unless the attributes give a `data-key`.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {import("./dom.js").Attributes} [attributes]
 */
export const button = (label, onclick, attributes = {}) =>
  el(
    "button",
    { class: "fw-button", type: "button", "data-key": label, onclick, ...attributes },
    label,
  );

export const PRIMARY = { class: "fw-button fw-button--primary" };

/**
 * @param {string} label for screen readers
 * @param {[string, string][]} choices each value with its words
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function menu(label, choices, chosen, choose) {
  const options = choices.map(([value, words]) =>
    el("option", { value, selected: value === chosen }, words),
  );
  const select = el("select", { class: "fw-menu", "aria-label": label, "data-key": label }, options);
  select.onchange = () => choose(select.value);
  return select;
}

/**
 * A row of buttons of which one is down.
 * @param {string} label for screen readers
 * @param {[string, string][]} choices each value with its words
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function switcher(label, choices, chosen, choose, style = "fw-switch") {
  const buttons = choices.map(([value, words]) =>
    button(
      words,
      () => {
        buttons.forEach((each, i) => (each.ariaPressed = String(choices[i][0] === value)));
        choose(value);
      },
      { class: null, "aria-pressed": String(value === chosen), "data-key": `${label} ${value}` },
    ),
  );
  return el("div", { class: style, role: "group", "aria-label": label }, buttons);
}

/**
 * Redraw, and give the keyboard back to the control with the same `data-key`, or else to the one
 * that is marked `data-first`.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 */
export function keepingFocus(root, redraw) {
  const focused = /** @type {HTMLElement | null} */ (root.querySelector(":focus"));
  redraw();
  if (!focused || focused.isConnected) return;
  /** @type {HTMLElement[]} */
  const keyed = Array.from(root.querySelectorAll("[data-key]:not(:disabled)"));
  const same = keyed.find(({ dataset }) => dataset.key === focused.dataset.key);
  (same ?? keyed.find(({ dataset }) => "first" in dataset))?.focus({ preventScroll: true });
}
