// The dialogs for a player's profile and for the tournament.

import { button, PRIMARY, switcher } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { el, fill } from "../../parts/dom.js";
import { Form } from "../../parts/form.js";

/** @typedef {import("../table.js").Table} Table */

/** The middle word of each trait is the usual one, which a link leaves out. */
const TRAITS = [
  {
    label: "Range",
    words: ["tight", "balanced", "loose"],
    hint: "How many hands he plays, and how often he goes on against a bet.",
  },
  {
    label: "Aggression",
    words: ["passive", "balanced", "aggressive"],
    hint: "How often he raises in place of calling, and how much he bluffs.",
  },
  {
    label: "Tournament stack",
    words: ["short", "average", "big"],
    hint: "Against the field's average. It sets what a loss costs him, so it counts only with ICM.",
  },
];

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/**
 * @param {Table} table
 * @param {string} seat
 */
export function openSeat(table, seat) {
  const written = table.chosen[seat]?.split(",") ?? [];
  const chosen = TRAITS.map(({ words }) => words.find((w) => written.includes(w)) ?? words[1]);
  const problem = el("p", { class: "fw-problem", role: "alert" });
  const refused = (/** @type {Error} */ error) => Boolean(fill(problem, error.message).isConnected);
  const rows = TRAITS.map(({ label, words, hint }, trait) => {
    const choose = (/** @type {string} */ word) => {
      chosen[trait] = word;
      const unusual = chosen.filter((each, i) => each !== TRAITS[i].words[1]);
      fill(problem);
      table.change(`${seat} ${word}`, { [seat]: unusual.join(",") }, { refused });
    };
    const choices = words.map((word) => /** @type {[string, string]} */ ([word, capital(word)]));
    return el(
      "div",
      { class: "fw-field" },
      el("b", {}, label),
      switcher(label, choices, chosen[trait], choose),
      el("small", {}, hint),
    );
  });
  openDialog(`How ${seat} plays`, [rows, problem], { returnTo: `seat ${seat}` });
}

/** @type {import("../../parts/form.js").Field[]} */
const TOURNAMENT = [
  { name: "field", label: "Entrants", narrow: true, placeholder: "1000" },
  { name: "left", label: "Players left", narrow: true, placeholder: "160" },
  {
    name: "payouts",
    label: "Prizes, if you know them",
    rows: 3,
    hint: "From first place down; a pasted payout table will do. Otherwise the top 15% are paid on a usual curve.",
  },
];
const CHIPS = { field: "", left: "", payouts: "" };

/** @param {Table} table */
export function openTournament(table) {
  const form = new Form(TOURNAMENT);
  form.values = table.chosen.left ? table.chosen : { field: "1000", left: "160" };

  /** @param {Record<string, string>} values */
  async function apply(values) {
    const sets = { ...CHIPS, ...values };
    if (await table.derive("ICM", "table.tournament", sets, { sets, refused })) dialog.close();
  }

  /** @param {Error} error */
  function refused(error) {
    if (dialog.open) form.report(error);
    return dialog.open;
  }

  function playForChips() {
    table.change("Chips", CHIPS);
    dialog.close();
  }

  form.element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    apply(form.values);
  });
  const content = [
    el(
      "p",
      {},
      "Near the money a chip lost costs more than a chip won gains. With ICM, EVs count prize " +
        "equity in place of chips. Choose a seat on the table to make its stack short or big.",
    ),
    form.element,
    el(
      "div",
      { class: "fw-row" },
      button("Play for prizes", () => apply(form.values), PRIMARY),
      button("Play for chips", playForChips),
    ),
  ];
  const dialog = openDialog("The tournament", content, { returnTo: "tournament" });
}
