// The ICM tool. web/calls/icm.py values the stacks.

import { badge, el, figures, percent, table } from "../parts/dom.js";
import { mountTool } from "../parts/tool.js";
import { bountyFields } from "./icm/bounties.js";

/** @type {import("../parts/form.js").Field[]} */
const fields = [
  {
    name: "stacks",
    label: "Stacks",
    rows: 4,
    hint: "Type them, or paste them from a lobby or a spreadsheet, with names if you like. 3000x40 is forty stacks of 3000.",
  },
  { name: "payouts", label: "Prizes", rows: 3, hint: "First place first. A pasted payout table may have rows like 4th-6th." },
  ...bountyFields,
  { name: "all_in", label: "An all-in between", hint: "Two players by number, as 2, 1." },
];

/**
 * @param {{share: number, percent: string}} figure
 * @param {number} longest the share that fills the bar
 * @param {string} kind
 */
const meter = (figure, longest, kind) =>
  el(
    "span",
    { class: `fw-meter fw-meter--${kind}`, style: `--share:${figure.share / longest}` },
    figure.percent,
  );

/** @param {any[]} rows */
function equities(rows) {
  const longest = Math.max(...rows.flatMap((row) => [row.chip_share.share, row.prize_share.share]));
  const columns = [
    { label: "Player" },
    ...["Stack", "Of the chips", "Of the prizes", "Worth"].map((label) => ({
      label,
      numeric: true,
    })),
  ];
  const cells = rows.map((row) => [
    [row.players, row.name && ` ${row.name}`],
    row.stack,
    meter(row.chip_share, longest, "chips"),
    meter(row.prize_share, longest, "prizes"),
    [row.exact && el("small", { class: "fw-exact" }, row.exact), el("b", {}, row.value)],
  ]);
  return table("What each stack is worth", columns, cells);
}

/** @param {[string, string][]} prizes places, and what each pays */
function prizesRead(prizes) {
  const listed = prizes.map(([places, prize]) => `${places.replace("-", "–")}: ${prize}`);
  return el("p", { class: "fw-note" }, `Prizes by place: ${listed.join("; ")}.`);
}

/**
 * @param {any} contest
 * @param {string} [byPower] the equity that it needs by bounty power
 */
function allIn(contest, byPower) {
  const { players: [hero, villain], now, after_win, after_loss, needs, needs_exact } = contest;
  return el(
    "div",
    { class: "fw-panel" },
    el("b", {}, `Player ${hero} all-in against player ${villain}`),
    figures([
      { label: "Staying out", value: now },
      { label: "After a win", value: after_win },
      { label: "After a loss", value: after_loss },
      needs
        ? { label: "Must win", value: needs, note: needs_exact }
        : { label: "Must win", value: "—", note: "a win gains nothing" },
      ...(byPower ? [{ label: "By bounty power", value: byPower }] : []),
    ]),
  );
}

/**
 * @param {{bubble_factors: (number | null)[][], risk_premiums: number[][]}} icm
 * @param {import("../parts/tool.js").Tool} tool
 * @param {string} [model] words that tell this table from another
 */
function pressure({ bubble_factors, risk_premiums }, tool, model = "") {
  const columns = bubble_factors.map((_, i) => ({ label: `vs ${i + 1}`, numeric: true }));
  const cells = bubble_factors.map((row, hero) => [
    hero + 1,
    ...row.map((factor, villain) => {
      if (factor === null) return hero === villain ? "" : "—";
      const premium = risk_premiums[hero][villain];
      const attributes = {
        class: "fw-heat",
        type: "button",
        style: `--heat:${Math.max(0, 2 * premium)}`,
        "data-key": `${hero}-${villain}${model}`,
        onclick: () => tool.change({ all_in: `${hero + 1}, ${villain + 1}` }),
      };
      const note = el("small", {}, `${premium < 0 ? "" : "+"}${percent(premium)}`);
      return el("button", attributes, factor.toFixed(2), " ", note);
    }),
  ]);
  return [
    table(`Bubble factors and risk premiums${model}`, [{ label: "Player" }, ...columns], cells),
    !model && el(
      "p",
      { class: "fw-note" },
      "A bubble factor is what an all-in risks over what it wins, in prize money. The premium is " +
        "the equity needed beyond 50%, with no dead money. Choose a cell to see that all-in.",
    ),
  ];
}

/**
 * @param {any} icm
 * @param {import("../parts/tool.js").Tool} tool
 */
function withBounties({ rows, players, bounties }, tool) {
  const columns = ["Bounty", "Pays, in chips", "Worth"].map((label) => ({ label, numeric: true }));
  const cells = bounties.rows.map((/** @type {any} */ head, /** @type {number} */ at) => [
    [rows[at].players, rows[at].name && ` ${rows[at].name}`],
    head.bounty,
    head.in_chips,
    [head.exact && el("small", { class: "fw-exact" }, head.exact), el("b", {}, head.value)],
  ]);
  return [
    el("h2", {}, "With bounties"),
    table("What each stack is worth with bounties", [{ label: "Player" }, ...columns], cells),
    el("p", { class: "fw-note" }, bounties.terms),
    bounties.bubble_factors && players > 1 && pressure(bounties, tool, " with bounties"),
    bounties.all_in && allIn(bounties.all_in, bounties.power_needs),
  ];
}

/** @param {any} icm */
function footnote({ label, error }) {
  const bound = label === "exact" ? "Rounded for show." : `Each value is within ${error}.`;
  const model = "The Malmuth-Harville model knows nothing of skill, position or blinds.";
  return el("p", { class: "fw-note" }, badge(label), ` ${bound} ${model}`);
}

mountTool({
  call: "icm.show",
  fields,
  render: (icm, tool) => [
    figures([
      { label: "Players", value: icm.players.toLocaleString("en") },
      { label: "Chips", value: icm.chips },
      { label: "Prizes left", value: icm.pool },
    ]),
    icm.notes.length > 0 &&
      el("ul", {}, icm.notes.map((/** @type {string} */ note) => el("li", {}, note))),
    equities(icm.rows),
    prizesRead(icm.prizes),
    icm.left_out > 0 && el("p", { class: "fw-note" }, `The record holds ${icm.left_out} more.`),
    icm.bubble_factors && icm.players > 1 && pressure(icm, tool),
    icm.all_in && allIn(icm.all_in),
    icm.bounties && withBounties(icm, tool),
    footnote(icm),
    icm.no_worksheet && el("p", { class: "fw-note" }, icm.no_worksheet),
  ],
});
