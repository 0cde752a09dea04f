// Buttons that extend a line by one action, or take the last one back.

import { el } from "./dom.js";

/**
 * @param {object} choice
 * @param {(import("./grid.js").Action & {line: string})[]} choice.moves each with where it leads
 * @param {string | null} choice.undo the line less its last action
 * @param {(line: string) => void} go
 */
export function moveButtons({ moves, undo }, go) {
  /**
   * @param {string} label
   * @param {string} line
   * @param {import("./dom.js").Child} [swatch]
   */
  function button(label, line, swatch) {
    const attributes = { class: "fw-button fw-move", type: "button", "data-key": label };
    return el("button", { ...attributes, onclick: () => go(line) }, swatch, label);
  }

  return el(
    "div",
    { class: "fw-row fw-moves", role: "group", "aria-label": "Next action" },
    moves.map(({ line, label, kind }) =>
      button(label, line, kind && el("span", { class: `fw-swatch fw-fill--${kind}` })),
    ),
    undo !== null && button("Undo", undo),
  );
}
