// Buttons that extend a line by one action, or take the last one back.

import { el } from "./dom.js";

/** @typedef {import("./grid.js").Action & {token: string, line: string}} Move */

/**
 * @param {object} choice
 * @param {Move[]} choice.moves each with where it leads
 * @param {string | null} choice.undo the line less its last action
 * @param {import("./tool.js").Tool} tool
 * @param {Record<string, string>} [also] fields that a move changes beside the line
 */
export function moveButtons({ moves, undo }, tool, also = {}) {
  /**
   * @param {string} label
   * @param {(choice: {moves: Move[], undo: string | null}) => string | null | undefined} lineIn
   * @param {import("./dom.js").Child} [swatch]
   */
  function button(label, lineIn, swatch) {
    const attributes = { class: "fw-button fw-move", type: "button", "data-key": label };
    const onclick = () =>
      tool.press(label, (result) => {
        const line = lineIn(result);
        return line == null ? undefined : { line, ...also };
      });
    return el("button", { ...attributes, onclick }, swatch, label);
  }

  return el(
    "div",
    { class: "fw-row fw-moves", role: "group", "aria-label": "Next action" },
    moves.map(({ token, label, kind }) =>
      button(
        label,
        (now) => now.moves.find((move) => move.token === token)?.line,
        kind && el("span", { class: `fw-swatch fw-fill--${kind}` }),
      ),
    ),
    undo !== null && button("Undo", (now) => now.undo),
  );
}
