// The head of a spot: its board, its pot, and the actions so far.

import { cards } from "./cards.js";
import { el, figures } from "./dom.js";

/**
 * @param {{board: string, pot: string, to_call: string, actor: string | null, winner: string | null, story: string[]}} spot
 */
export function spotHead({ board, pot, to_call, actor, winner, story }) {
  return el(
    "div",
    { class: "fw-spot" },
    cards(board, { large: true }),
    figures([
      { label: "Pot", value: pot },
      ...(actor ? [{ label: "To act", value: actor.toUpperCase() }] : []),
      ...(winner ? [{ label: "Won by", value: winner.toUpperCase() }] : []),
      ...(actor && to_call !== "0" ? [{ label: "To call", value: to_call }] : []),
    ]),
    story.length > 0 && el("p", { class: "fw-note" }, story.join(" → ")),
  );
}
