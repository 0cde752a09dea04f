// Playing cards in four colours, with suits drawn as paths so that no font is needed.

import { el, svg } from "./dom.js";

/** @type {Record<string, {name: string, path: string}>} */
const SUITS = {
  s: {
    name: "spades",
    path: "M10 0C7 4 1 7.5 1 12a4.2 4.2 0 0 0 7.8 2.2C8.6 17 7.8 18.6 6.5 20h7c-1.3-1.4-2.1-3-2.3-5.8A4.2 4.2 0 0 0 19 12C19 7.5 13 4 10 0z",
  },
  h: {
    name: "hearts",
    path: "M10 19.5C7 15 .5 11.5 .5 6.2A4.9 4.9 0 0 1 10 4.6a4.9 4.9 0 0 1 9.5 1.6c0 5.3-6.5 8.8-9.5 13.3z",
  },
  d: { name: "diamonds", path: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10Q6.5 5.5 10 0z" },
  c: {
    name: "clubs",
    path: "M7 8.2a4.4 4.4 0 1 1 6 0 4.4 4.4 0 1 1-1.9 5.9c.2 2.9 1.1 4.5 2.4 5.9h-7c1.3-1.4 2.2-3 2.4-5.9A4.4 4.4 0 1 1 7 8.2z",
  },
};

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "ten" };

/** @param {string} text as "Kd" */
function card([rank, suit]) {
  const { name, path } = SUITS[suit];
  return el(
    "span",
    {
      class: `fw-card fw-card--${name}`,
      role: "img",
      "aria-label": `${RANK_NAMES[rank] ?? rank} of ${name}`,
    },
    rank,
    svg("svg", { viewBox: "0 0 20 20" }, svg("path", { d: path })),
  );
}

/**
 * @param {string} text cards as Python writes them: "Kd8c3s"
 * @param {{large?: boolean}} [options] large for a board; otherwise they sit in a line of text
 */
export function cards(text, { large = false } = {}) {
  const each = text.match(/[2-9TJQKA][shdc]/g) ?? [];
  return el("span", { class: large ? "fw-cards fw-cards--large" : "fw-cards" }, each.map(card));
}
