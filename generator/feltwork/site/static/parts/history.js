// The story of a hand, a row for each street.

import { cards } from "./cards.js";
import { el } from "./dom.js";

/**
 * An action, or with `cards` a deal. From `step_views` in feltwork/web/views/parts/scene.py.
 * @typedef {object} Step
 * @property {string} street
 * @property {string} token
 * @property {string} [seat]
 * @property {string} [label]
 * @property {string} [kind]
 * @property {string} [cards]
 * @property {boolean} [edited]
 */

/** @param {Step} step */
const words = ({ seat, label, kind, cards: dealt, edited }) =>
  dealt
    ? cards(dealt)
    : [
        el("span", { class: `fw-swatch fw-fill--${kind}` }),
        el("b", {}, seat),
        ` ${label}`,
        edited && el("span", { class: "fw-step__edit", role: "img", "aria-label": "adjusted" }),
      ];

/**
 * @param {Step[]} steps
 * @param {object} [options]
 * @param {number} [options.at] the step whose decision is shown
 * @param {(index: number) => void} [options.onStep] makes each step a button
 */
export function handHistory(steps, { at = steps.length, onStep } = {}) {
  const items = steps.map((step, index) => {
    const attributes = {
      class: index > at ? "fw-step fw-step--ahead" : "fw-step",
      "aria-current": index === at && "step",
    };
    const pressing = { type: "button", "data-key": `step ${index}`, onclick: () => onStep?.(index) };
    return onStep
      ? el("button", { ...attributes, ...pressing }, words(step))
      : el("span", attributes, words(step));
  });
  const rows = [...new Set(steps.map(({ street }) => street))].map((street) =>
    el(
      "div",
      {},
      el("dt", {}, street),
      el(
        "dd",
        {},
        items.filter((_, index) => steps[index].street === street),
      ),
    ),
  );
  return rows.length > 0 && el("dl", { class: "fw-history" }, rows);
}
