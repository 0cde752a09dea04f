// The river tool. web/calls/river.py asks the engine.

import { badge, el } from "../parts/dom.js";
import { linkTo } from "../parts/link.js";
import { moveButtons } from "../parts/moves.js";
import { spotHead } from "../parts/spot.js";
import { copyRanges, strategyPanel } from "../parts/strategy.js";
import { mountTool } from "../parts/tool.js";

const PROFILES = {
  "": "Balanced",
  tight: "Tight",
  loose: "Loose",
  passive: "Passive",
  aggressive: "Aggressive",
  "tight,passive": "Tight, passive",
  "tight,aggressive": "Tight, aggressive",
  "loose,passive": "Loose, passive",
  "loose,aggressive": "Loose, aggressive",
};

/** @type {import("../parts/form.js").Field[]} */
const fields = [
  { name: "board", label: "Board", narrow: true },
  { name: "line", label: "River line", narrow: true, placeholder: "x b60%" },
  { name: "pot", label: "Pot, in bb", narrow: true },
  { name: "stack", label: "Stack behind", narrow: true },
  { name: "oop", label: "Out of position (OOP)", rows: 4 },
  { name: "ip", label: "In position (IP)", rows: 4, hint: "Type or paste a range: TT+, KQo:0.5" },
  { name: "oop_profile", label: "OOP plays", narrow: true, choices: PROFILES },
  { name: "ip_profile", label: "IP plays", narrow: true, choices: PROFILES },
  {
    name: "initiative",
    label: "Who bet the turn",
    choices: { "": "Nobody", oop: "OOP", ip: "IP" },
  },
  { name: "payouts", label: "Prizes", narrow: true, hint: "In a tournament." },
  { name: "others", label: "Other stacks", narrow: true },
];

/** The hand that is open stays open as the spot changes. @type {string | undefined} */
let hand;

/**
 * @param {{solver: Record<string, string>}} spot
 */
function solverLink({ solver }) {
  return el(
    "p",
    { class: "fw-row fw-note" },
    el("a", { class: "fw-button", href: linkTo(solver, "../solver/") }, "Solve this"),
    "Opens the spot in the solver, with the engine's sizes and no profiles.",
  );
}

mountTool({
  call: "river.show",
  fields,
  render: (spot, tool) => [
    spotHead(spot),
    spot.notes.map((/** @type {string} */ note) => el("p", { class: "fw-note" }, note)),
    moveButtons(spot, tool),
    el("p", { class: "fw-summary" }, spot.summary),
    spot.strategy &&
      strategyPanel(spot.strategy, {
        label: `The strategy of ${spot.actor.toUpperCase()}`,
        hand,
        onSelect: (name) => (hand = name),
      }),
    spot.strategy && copyRanges(spot.strategy.copies),
    spot.strategy && solverLink(spot),
    el(
      "p",
      { class: "fw-note" },
      badge("heuristic"),
      " The strategy, its EVs and the way that actions narrow a range come from the engine's " +
        "rules, whose ids stand in brackets. They are not a solve.",
    ),
  ],
});
