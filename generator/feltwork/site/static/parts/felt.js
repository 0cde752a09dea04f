// A table seen from above: seats around the felt, with the board and the pot in the middle.

import { cards } from "./cards.js";
import { el } from "./dom.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} behind
 * @property {boolean} folded
 * @property {string | null} [net] what the hand won or lost him
 * @property {boolean} [button]
 * @property {string[]} [traits] as "loose", "big"
 * @property {{label: string, kind: string} | null} [did] on this street
 * @property {string} [cards] his own, face up
 */

/** @param {Seat} seat */
const plate = ({ name, behind, net, button, traits = [], did, cards: held }) => [
  held && cards(held, { large: true }),
  el("b", {}, name),
  el("span", {}, behind, net && net !== "0" && el("i", {}, ` ${net.replace("-", "−")}`)),
  traits.map((trait) => el("em", {}, trait)),
  button && el("span", { class: "fw-seat__button", role: "img", "aria-label": "dealer" }, "D"),
  did && el("span", { class: `fw-seat__did fw-tag fw-tag--${did.kind}` }, did.label),
];

/**
 * Seats run clockwise. The last sits at the bottom, or on the right of two at a small table.
 * @param {object} table
 * @param {Seat[]} table.seats
 * @param {string} table.board
 * @param {string} table.pot
 * @param {string | null} [table.note] under the pot
 * @param {string | null} [table.actor] the name of the seat that is to act
 * @param {object} [options]
 * @param {boolean} [options.large]
 * @param {string} [options.nearest] another seat for the bottom
 * @param {(name: string) => void} [options.onSeat] makes each seat a button
 */
export function felt({ seats, board, pot, note, actor }, { large = false, nearest, onSeat } = {}) {
  const bottom = seats.length === 2 && !large ? 0 : Math.PI / 2;
  const anchor = seats.findIndex(({ name }) => name === nearest);
  // A large table is rounder at its corners than an ellipse, and its seats follow the rail.
  const along = (/** @type {number} */ x) =>
    (Math.sign(x) * Math.abs(x) ** (large ? 0.75 : 1)).toFixed(3);
  const chairs = seats.map((seat, index) => {
    const angle = bottom + (2 * Math.PI * (index - anchor)) / seats.length;
    const attributes = {
      class: "fw-seat",
      style: `--x:${along(Math.cos(angle))};--y:${along(Math.sin(angle))}`,
      "data-state": seat.name === actor ? "acting" : seat.folded && "folded",
    };
    if (!onSeat) return el("div", attributes, plate(seat));
    const pressing = { type: "button", "aria-haspopup": "dialog", "data-key": `seat ${seat.name}` };
    return el("button", { ...attributes, ...pressing, onclick: () => onSeat(seat.name) }, plate(seat));
  });
  const middle = el(
    "div",
    { class: "fw-felt__middle" },
    board && cards(board, { large: true }),
    pot && el("span", {}, "Pot ", el("b", {}, pot)),
    note && el("small", {}, note),
  );
  const style = large ? "fw-felt fw-felt--large" : "fw-felt";
  return el("div", { class: style, role: "group", "aria-label": "The table" }, middle, chairs);
}
