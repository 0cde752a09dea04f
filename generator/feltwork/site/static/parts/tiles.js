// The actions on offer at a decision, as large buttons in the grid's colours.

import { el } from "./dom.js";
import { paint } from "./grid.js";

/** @typedef {import("./grid.js").Action & {token: string, size: string | null, is_taken: boolean}} Option */

/**
 * @param {Option[]} options least aggressive first
 * @param {object} tiles
 * @param {(option: Option) => void} tiles.choose
 * @param {(option: Option) => boolean} [tiles.isShown]
 * @param {(option: Option) => string} [tiles.figure]
 */
export function actionTiles(options, { choose, isShown = () => true, figure }) {
  const tiles = options.map(
    (option, index) =>
      isShown(option) &&
      el(
        "button",
        {
          class: "fw-tile",
          type: "button",
          "data-key": `action ${option.token}`,
          "data-first": true,
          onclick: () => choose(option),
        },
        el("span", { class: paint(options, index) }),
        el("span", {}, option.label, " ", option.size && el("small", {}, option.size), " "),
        figure && el("b", {}, figure(option)),
      ),
  );
  return el("div", { class: "fw-tiles", role: "group", "aria-label": "Actions" }, tiles);
}
