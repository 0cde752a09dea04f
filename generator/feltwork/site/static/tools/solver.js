// The solver tool. web/calls/solve.py runs the command line's kernels, as WebAssembly.

import { deck } from "../parts/deck.js";
import { badge, el, figures, percent } from "../parts/dom.js";
import { moveButtons } from "../parts/moves.js";
import { spotHead } from "../parts/spot.js";
import { classTable, copyRanges, strategyPanel } from "../parts/strategy.js";
import { mountTool } from "../parts/tool.js";

/** @type {import("../parts/form.js").Field[]} */
const fields = [
  { name: "board", label: "Board", hint: "A turn or a river: Kd8c3s2h" },
  { name: "pot", label: "Pot", narrow: true },
  { name: "stack", label: "Stack", narrow: true },
  { name: "oop", label: "OOP range", rows: 3 },
  { name: "ip", label: "IP range", rows: 3 },
  { name: "bets", label: "Bet sizes", narrow: true, hint: "50%, 100%, a" },
  { name: "raises", label: "Raise sizes", narrow: true, hint: "3x, a" },
  { name: "line", label: "Line", narrow: true, hint: "x b50% c 9c" },
  { name: "target", label: "Target", narrow: true, placeholder: "0.1", hint: "% of the pot" },
  {
    name: "more",
    label: "More keys of a spot file",
    rows: 3,
    hint: 'Rake, tournament, locks or sizes: {"rake": {"percent": 5, "cap": 3}}',
  },
];

/**
 * The hand that is open in the grid, which stays open as the line moves on.
 * @type {string | undefined}
 */
let hand;

/**
 * @param {Record<string, string>} lines where each card that may come leads
 * @param {import("../parts/tool.js").Tool} tool
 */
const nextCards = (lines, tool) =>
  deck({
    label: "River card",
    count: 1,
    isLeft: (card) => card in lines,
    onPick: ([card]) => tool.press(card, ({ cards }) => cards[card] && { line: cards[card] }),
  });

/** @param {any} solved */
function result({ players, exploitability, iterations, decisions, unit }) {
  return figures([
    ...players.map((/** @type {any} */ { name, ev, share }) => ({
      label: `${name}, in ${unit}`,
      value: ev,
      note: `${percent(share)} of the pot`,
    })),
    {
      label: "Exploitability",
      value: exploitability,
      note: `${decisions} decisions, ${iterations} iterations`,
    },
  ]);
}

mountTool({
  call: "solve.show",
  button: "Solve",
  fields,
  render(solved, tool) {
    const { strategy, unit } = solved;
    return [
      spotHead(solved),
      moveButtons(solved, tool),
      Object.keys(solved.cards).length > 0 && nextCards(solved.cards, tool),
      solved.warning && el("p", { class: "fw-summary" }, solved.warning),
      strategy && [
        strategyPanel(strategy, {
          label: `The strategy of ${solved.actor.toUpperCase()}`,
          unit,
          hand,
          onSelect: (name) => (hand = name),
        }),
        copyRanges(strategy.copies),
        classTable("Made hands", solved.made, strategy.actions),
        classTable("Draws", solved.draws, strategy.actions),
      ],
      el("h2", {}, "The whole spot"),
      result(solved),
      el("p", { class: "fw-note" }, badge("bounded"), ` ${solved.accuracy}`),
    ];
  },
});
