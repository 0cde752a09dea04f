// The ledger tool. web/calls/ledger.py does the accounting.

import { cards } from "../parts/cards.js";
import { badge, el, figures, table } from "../parts/dom.js";
import { felt } from "../parts/felt.js";
import { moveButtons } from "../parts/moves.js";
import { mountTool } from "../parts/tool.js";

/** @param {Record<string, string>} values */
const fromFlop = (values) => values.start === "flop";
/** @param {Record<string, string>} values */
const fromBlinds = (values) => !fromFlop(values);

/** @type {import("../parts/form.js").Field[]} */
const fields = [
  {
    name: "start",
    label: "Start",
    choices: { "": "At the blinds", flop: "On the flop, heads-up" },
  },
  {
    name: "stacks",
    label: "Stacks",
    rows: 1,
    hint: "In acting order, ending with the small and the big blind. A pasted column will do.",
    when: fromBlinds,
  },
  { name: "blinds", label: "Blinds", narrow: true, when: fromBlinds },
  { name: "straddles", label: "Straddles", narrow: true, when: fromBlinds },
  { name: "ante", label: "Ante", narrow: true, when: fromBlinds },
  { name: "bb_ante", label: "Big-blind ante", narrow: true, when: fromBlinds },
  { name: "pot", label: "Pot", narrow: true, when: fromFlop },
  { name: "stack", label: "Stack", narrow: true, when: fromFlop },
  {
    name: "line",
    label: "Line",
    rows: 3,
    hint: "f fold, x check, c call, a all-in, b12 or b60% bet, r15 or r3x raise. Cards or / start the next street.",
  },
  { name: "winners", label: "Showdown", hint: "Best hand first: BTN > SB = BB" },
  { name: "rake", label: "Rake", narrow: true, hint: "5% or 3" },
  { name: "rake_cap", label: "Rake cap", narrow: true },
];

/** @param {any} ledger */
function headline({ next, pots, uncalled, over, seats }) {
  if (next) {
    return figures([
      { label: "To act", value: next.seat.toUpperCase() },
      { label: "To call", value: next.to_call },
      ...(next.break_even
        ? [{ label: "A call needs", value: next.break_even.exact, note: next.break_even.percent }]
        : []),
      {
        label: next.is_raise ? "Min. raise to" : "Min. bet",
        value: next.min_raise_to ?? "—",
        note: !next.min_raise_to && "may not raise",
      },
    ]);
  }
  const shares = pots.map((/** @type {any} */ pot, /** @type {number} */ place) => ({
    label: pots.length === 1 ? "Pot" : place ? `Side pot ${place}` : "Main pot",
    value: pot.chips,
    note: pot.seats.join(", ").toUpperCase(),
  }));
  return [
    figures([...shares, ...(uncalled ? [{ label: "Returned", value: uncalled }] : [])]),
    over && !seats[0].net && el("p", { class: "fw-note" }, "Fill in the showdown to pay it out."),
  ];
}

/**
 * The decimal beside a fraction is set small, and on a phone goes under it.
 * @param {string | null} text as "12" or "100/3 (33.33)"
 */
function amount(text) {
  const [exact, decimal] = text?.split(" ") ?? [];
  return [exact, decimal && el("small", {}, ` ${decimal}`)];
}

/** @param {any[]} rows */
function entries(rows) {
  const columns = [
    { label: "Street" },
    { label: "Action" },
    ...["Chips", "Pot", "Behind", "A call needs"].map((label) => ({ label, numeric: true })),
  ];
  const cells = rows.map((row, i) => [
    row.street !== rows[i - 1]?.street && row.street,
    row.cards
      ? cards(row.cards)
      : [row.seat && el("b", {}, `${row.seat.toUpperCase()} `), row.event],
    ...[row.chips, row.pot, row.behind].map(amount),
    row.break_even && [row.break_even.exact, el("small", {}, ` (${row.break_even.percent})`)],
  ]);
  return table("The ledger", columns, cells);
}

mountTool({
  call: "ledger.show",
  fields,
  render: (ledger, tool) => [
    felt({ ...ledger, pot: ledger.total_pot, actor: ledger.next?.seat }),
    headline(ledger),
    ledger.notes.map((/** @type {string} */ note) => el("p", { class: "fw-note" }, note)),
    moveButtons(ledger, tool, { winners: "" }),
    ledger.rows.length > 0 && entries(ledger.rows),
    el(
      "p",
      { class: "fw-note" },
      badge("exact"),
      " What a call needs is the share of the final pot at which calling equals folding, if nobody" +
        " adds more. It is a price, not advice.",
    ),
  ],
});
