// A table seen from above: seats around the felt, with the board and the pot in the middle.

import { cards } from "./cards.js";
import { el } from "./dom.js";

/**
 * Seats run clockwise, and the last sits at the bottom, or on the right of two.
 * @param {object} table
 * @param {{name: string, behind: string, folded: boolean, net?: string | null}[]} table.seats
 * @param {string} table.board
 * @param {string} table.pot
 * @param {string} [table.actor] the name of the seat that is to act
 */
export function felt({ seats, board, pot, actor }) {
  const last = seats.length === 2 ? 0 : Math.PI / 2;
  const chairs = seats.map(({ name, behind, folded, net }, index) => {
    const angle = last + (2 * Math.PI * (index + 1)) / seats.length;
    return el(
      "div",
      {
        class: "fw-seat",
        style: `--x:${Math.cos(angle).toFixed(3)};--y:${Math.sin(angle).toFixed(3)}`,
        "data-state": name === actor ? "acting" : folded && "folded",
      },
      el("b", {}, name),
      el("span", {}, behind, net && net !== "0" && el("i", {}, ` ${net.replace("-", "−")}`)),
    );
  });
  const middle = el(
    "div",
    { class: "fw-felt__middle" },
    board && cards(board, { large: true }),
    el("span", {}, "Pot ", el("b", {}, pot)),
  );
  return el("div", { class: "fw-felt", role: "group", "aria-label": "The table" }, middle, chairs);
}
