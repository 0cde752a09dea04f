// The trainer's card: the question, and once it is answered, the mark and the reason.

import { cards } from "../../parts/cards.js";
import { button, PRIMARY } from "../../parts/controls.js";
import { badge, el, percent, table } from "../../parts/dom.js";
import { paint, rangeGrid } from "../../parts/grid.js";
import { linkTo } from "../../parts/link.js";
import { giveOrTake, legend, signed, twoPlaces } from "../../parts/strategy.js";
import { actionTiles } from "../../parts/tiles.js";

/** @typedef {import("../trainer.js").Trainer} Trainer */

/** @type {Record<string, string>} */
const VERDICTS = { right: "Right", close: "Close enough", mistake: "A mistake", blunder: "A blunder" };

/** @param {Trainer} trainer */
export function questionCard(trainer) {
  const { view, chosen } = trainer;
  const tiles = actionTiles(view.options, { choose: ({ token }) => trainer.answer(token) });
  return el(
    "section",
    { class: "fw-desk__card", "aria-labelledby": "fw-card-title" },
    el(
      "header",
      { class: "fw-desk__head" },
      el("h2", { id: "fw-card-title" }, `You are ${view.seat} with `, cards(view.spot.cards)),
      el("p", { class: "fw-note" }, view.facing.replace("to him", "to you")),
      trainer.isRepeat && el("span", { class: "fw-versus" }, "Missed before"),
    ),
    chosen ? marked(trainer, chosen) : tiles,
    !chosen && el("p", { class: "fw-note fw-keys" }, `Or press 1 to ${view.options.length}.`),
  );
}

/** How the answer stands to the engine's, in a sentence. @param {Trainer} trainer */
export function verdictWords({ view, chosen }) {
  const { verdict, loss, share, margin } = view.marks[chosen ?? ""];
  const { label } = view.options.find((/** @type {any} */ { token }) => token === chosen);
  const often = share === 1 ? "always" : `${percent(share, 0)} of the time`;
  const cost = `“${label}” loses ${loss ? `${signed(loss)} bb` : "nothing"}`;
  const unsure = loss ? `, and up to ${signed(margin)} bb is too close to call` : "";
  const habit = share ? `, though the engine does it ${often}` : "";
  const how = {
    right: loss || !share ? `${cost}${unsure}.` : `The engine does that ${often} with this hand.`,
    close: `The engine plays it another way, but ${cost}${unsure}.`,
  }[/** @type {"right"} */ (verdict)];
  return [VERDICTS[verdict], how ?? `${cost}${habit}.`];
}

/**
 * @param {Trainer} trainer
 * @param {string} chosen
 */
function marked(trainer, chosen) {
  const { view } = trainer;
  const { cards: _, ...state } = view.spot;
  const [verdict, how] = verdictWords(trainer);
  const { actions, cells } = view.strategy;
  const selected = cells.findIndex((/** @type {any} */ { name }) => name === view.class);
  const holding = view.holding === view.class ? view.class : `You hold ${view.holding}`;
  const href = linkTo({ ...state, hand: view.class }, "../table/");
  return [
    el(
      "div",
      { class: `fw-verdict fw-verdict--${view.marks[chosen].verdict}` },
      el("p", {}, el("b", {}, verdict), " ", how),
      button("Next spot", () => trainer.next(), { ...PRIMARY, "data-first": true }),
    ),
    el(
      "div",
      { class: "fw-marked" },
      el(
        "div",
        {},
        el("p", { class: "fw-note" }, `${holding}: ${percent(twoPlaces(view.equity), 0)} equity.`),
        el("p", {}, view.why),
        losses(view, chosen),
        el(
          "div",
          { class: "fw-row fw-row--apart" },
          el("a", { class: "fw-button", href }, "Study it at the table"),
          badge("heuristic"),
        ),
      ),
      el(
        "div",
        {},
        rangeGrid({ label: "The whole range", actions, cells, selected }),
        legend(actions),
      ),
    ),
  ];
}

/**
 * @param {any} view
 * @param {string} chosen
 */
function losses({ options, marks }, chosen) {
  const rows = options.map((/** @type {any} */ { token, label }, /** @type {number} */ index) => {
    const { share, ev, error, loss, verdict } = marks[token];
    const isRight = verdict === "right" || verdict === "close";
    const swatch = el("span", { class: `fw-swatch ${paint(options, index)}` });
    return [
      [swatch, label, token === chosen && el("span", { class: "fw-tag" }, "you")],
      share >= 0.005 ? percent(share, 0) : "",
      [signed(ev), giveOrTake(error)],
      loss ? signed(loss) : "",
      isRight && el("span", { role: "img", "aria-label": "right" }, "✓"),
    ];
  });
  const numbers = ["Engine", "EV", "Loses", "Right"].map((label) => ({ label, numeric: true }));
  return table("Each answer, in big blinds", [{ label: "Action" }, ...numbers], rows.reverse());
}
