// The bar over the table: the game, its settings, and what to do with the hand.

import { button, menu } from "../../parts/controls.js";
import { stackChoices, TABLES } from "../../parts/desk.js";
import { el } from "../../parts/dom.js";
import { openAssumptions } from "./assumptions.js";
import { openTournament } from "./settings.js";

/** @param {import("../table.js").Table} table */
export function toolbar(table) {
  const { view, state } = table;
  const setting = (/** @type {unknown} */ isSet) => ({
    class: isSet ? "fw-button fw-button--set" : "fw-button",
    "aria-haspopup": "dialog",
  });
  const changes = Object.keys(state).filter((key) => key === "preset" || key.startsWith("assume."));
  /** @param {string} call @param {object} [more] */
  const deal = (call, more) => table.derive(call, { state, ...more }, { keep: true });
  return [
    el(
      "div",
      { class: "fw-row" },
      menu("Table", TABLES, state.players, (players) => deal("table.new", { players })),
      menu("Stack", stackChoices(view.stacks, state.stack), state.stack, (stack) =>
        deal("table.restack", { stack }),
      ),
      button(state.left ? `ICM, ${state.left} left` : "ICM", () => openTournament(table), {
        ...setting(state.left),
        "data-key": "tournament",
      }),
      button("Assumptions", () => openAssumptions(table), setting(changes.length)),
    ),
    el(
      "div",
      { class: "fw-row" },
      button("Back", () => table.moveTo(view.at - 1), { disabled: !view.at }),
      button("Forward", () => table.moveTo(view.at + 1), { disabled: !state.at }),
      view.has_profiles &&
        button("Next", () => deal("table.next"), {
          title: "The next hand with the same players: the button moves one seat",
        }),
      button("New", () => deal("table.new"), { title: "A fresh hand, with no profiles" }),
    ),
  ];
}
