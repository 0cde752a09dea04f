// The equity tool. web/calls/equity.py counts the showdowns.

import { cards } from "../parts/cards.js";
import { badge, el, figures } from "../parts/dom.js";
import { rangeGrid } from "../parts/grid.js";
import { mountTool } from "../parts/tool.js";

/** @type {import("../parts/form.js").Field[]} */
const fields = [
  {
    name: "range_1",
    label: "Player 1",
    rows: 3,
    hint: "A hand, AhKh, or a range: TT+, A2s+, KQo:0.5. Paste from another tool, or spreadsheet cells.",
  },
  { name: "range_2", label: "Player 2", rows: 3 },
  { name: "others", label: "More players", rows: 2, hint: "One on each line." },
  { name: "board", label: "Board", narrow: true },
  { name: "dead", label: "Dead cards", narrow: true },
];

/**
 * @param {any} player
 * @param {number} index
 */
function column({ cards: hand, combos, equity, exact, error, wins, ties, cells, holds }, index) {
  const name = `Player ${index + 1}`;
  const actions = [{ label: "Held", kind: /** @type {const} */ ("passive") }];
  return el(
    "section",
    {},
    figures([
      { label: name, value: equity, note: error ? `± ${error}` : exact },
      { label: "Wins", value: wins },
      { label: "Ties", value: ties },
      { label: "Combos", value: combos },
    ]),
    hand ? cards(hand, { large: true }) : rangeGrid({ label: name, actions, cells }),
    el(
      "dl",
      { class: "fw-holds" },
      holds.map((/** @type {any} */ each) =>
        el("div", {}, el("dt", {}, each.name), el("dd", {}, each.share)),
      ),
    ),
  );
}

/** @param {number | null} samples */
function footnote(samples) {
  const words = samples
    ? `${samples.toLocaleString("en")} deals; ± is one standard error. There are too many ` +
      "showdowns to count in a browser. The command line counts most such spots exactly."
    : "Every runout is counted, with card removal. A tie counts as its share of the pot.";
  return el("p", { class: "fw-note" }, badge(samples ? "sampled" : "exact"), ` ${words}`);
}

mountTool({
  call: "equity.show",
  fields,
  render: ({ board, players, notes, samples }) => [
    board && cards(board, { large: true }),
    notes.map((/** @type {string} */ note) => el("p", { class: "fw-note" }, `Note: ${note}.`)),
    el("div", { class: "fw-players" }, players.map(column)),
    footnote(samples),
  ],
});
