// The bar over the table: the game, its settings, and what to do with the hand.

import { button, menu } from "../../parts/controls.js";
import { el } from "../../parts/dom.js";
import { namedTable, stackChoices, tableChoices } from "../../parts/tables.js";
import { openAssumptions } from "./assumptions.js";
import { openTournament } from "./settings.js";

/** @param {import("../table.js").Table} table */
export function toolbar(table) {
  const { view, chosen: state, isWaiting } = table;
  const game = namedTable(view.tables, state) ?? view.tables[0];
  const setting = (/** @type {unknown} */ isSet) => ({
    class: isSet ? "fw-button fw-button--set" : "fw-button",
    "aria-haspopup": "dialog",
  });
  const changes = Object.keys(state).filter((key) => key === "preset" || key.startsWith("assume."));
  /** @param {string} label @param {string} call @param {Record<string, string>} [sets] */
  const deal = (label, call, sets) => table.derive(label, call, sets, { sets, keep: true });
  return [
    el(
      "div",
      { class: "fw-row" },
      menu("Table", tableChoices(view.tables), game.id, (id) => deal("The table", "table.new", { table: id })),
      menu("Stack", stackChoices(game, state.stack), state.stack, (stack) =>
        deal(`${stack} bb`, "table.restack", { stack }),
      ),
      !game.is_cash &&
        button(state.left ? `ICM, ${state.left} left` : "ICM", () => openTournament(table), {
          ...setting(state.left),
          "data-key": "tournament",
        }),
      button("Assumptions", () => openAssumptions(table), setting(changes.length)),
    ),
    el(
      "div",
      { class: "fw-row" },
      button("Back", () => table.move(-1), { disabled: !view.at && !isWaiting }),
      button("Forward", () => table.move(1), { disabled: !state.at }),
      view.has_players &&
        button("Next", () => deal("Next", "table.next"), {
          title: "The next hand with the same players: the button moves one seat",
        }),
      button("New", () => deal("New", "table.new"), { title: "A fresh hand, with no profiles or stack classes" }),
    ),
  ];
}
