// The push-or-fold tool. web/calls/push_fold.py solves the table, and sends every decision at once.

import { badge, el, fill, table } from "../parts/dom.js";
import { copyButton } from "../parts/proof.js";
import { mountTool } from "../parts/tool.js";
import { decisionPanel } from "./charts/view.js";
import { bountyFields, hasBounties } from "./icm/bounties.js";

/**
 * @typedef {object} Decision
 * @property {string} seat
 * @property {string[]} facing the seats that are all-in
 * @property {string} title
 * @property {string} percent
 * @property {number} share
 * @property {string} hands
 * @property {string} caution
 * @property {import("./charts/nodes.js").StrategyRows} strategy
 */

/** @type {import("../parts/form.js").Field[]} */
const fields = [
  {
    name: "stacks",
    label: "Stacks",
    rows: 4,
    hint: "Two to nine, in acting order with the big blind last, or named by position. Paste them with names if you like.",
  },
  { name: "blinds", label: "Blinds", narrow: true, placeholder: "0.5/1", hint: "For stacks in chips" },
  { name: "bb_ante", label: "Big-blind ante", narrow: true },
  { name: "ante", label: "Ante", narrow: true, hint: "From each seat" },
  { name: "left", label: "Players left", narrow: true, hint: "If more than these" },
  { name: "payouts", label: "Prizes", rows: 2, hint: "First place first. Leave it empty to play for chips." },
  ...bountyFields,
  {
    name: "bounty_model",
    label: "Bounties are valued by",
    choices: { "": "The proportional model", power: "Bounty power" },
    when: hasBounties,
  },
  {
    name: "others",
    label: "Stacks at other tables",
    rows: 2,
    hint: "Any player left who is not listed holds the mean stack.",
  },
];

/**
 * What the reader has open, which stays open when the table is solved again.
 * @type {{title?: string, hand?: string}}
 */
const open = {};

/**
 * @param {Decision | undefined} decision
 * @param {(decision: Decision) => void} choose
 * @param {string} [label] before its percentage
 */
function decisionButton(decision, choose, label) {
  if (!decision) return "";
  const attributes = {
    class: label ? "fw-chip" : "fw-heat",
    type: "button",
    style: `--heat:${decision.share}`,
    "data-key": decision.title,
    "aria-label": `${decision.title}: ${decision.percent}`,
    onclick: () => choose(decision),
  };
  return el("button", attributes, label && `${label} `, decision.percent);
}

/**
 * A row for each seat: its jam when first in, and its call against each seat before it.
 * @param {{seats: any[], decisions: Decision[]}} solved
 * @param {(decision: Decision) => void} choose
 */
function ranges({ seats, decisions }, choose) {
  const shovers = ["", ...seats.slice(0, -1).map(({ seat }) => seat)];
  const columns = shovers.map((seat) => ({ label: seat ? `vs ${seat}` : "Jams", numeric: true }));
  const rows = seats.map(({ seat, stack }) => [
    [seat, " ", el("small", {}, `${stack} bb`)],
    ...shovers.map((shover) => {
      const own = decisions.find((each) => each.seat === seat && each.facing.join() === shover);
      return decisionButton(own, choose);
    }),
  ]);
  return table("How often each jams, and calls", [{ label: "Seat" }, ...columns], rows);
}

/**
 * @param {any} solved
 * @param {Decision} decision
 * @param {(decision: Decision) => void} choose
 */
function detail({ decisions, hands }, decision, choose) {
  const [shover] = decision.facing;
  /** @type {Decision[]} */
  const overcalls = decisions.filter(
    (/** @type {Decision} */ { seat, facing }) =>
      seat === decision.seat && facing[0] === shover && facing.length > 1,
  );
  const onSelect = (/** @type {string} */ hand) => (open.hand = hand);
  return [
    el("h2", {}, decision.title),
    overcalls.length > 0 &&
      el(
        "div",
        { class: "fw-row" },
        el("span", { class: "fw-note" }, `After a call of ${shover} by`),
        overcalls.map((each) => decisionButton(each, choose, each.facing[1])),
      ),
    decision.caution && el("p", { class: "fw-summary" }, decision.caution),
    decisionPanel(decision.strategy, hands, { hand: open.hand, onSelect }),
    el("p", { class: "fw-jam-range" }, decision.hands || "No hand goes all-in."),
    decision.hands && copyButton("Copy range", () => decision.hands),
  ];
}

/** @param {any} solved */
function seatValues({ seats, unit }) {
  const hunted = seats[0].bounty !== null;
  const labels = ["Stack, bb", ...(hunted ? ["Bounty"] : []), "Value", "Best response gains"];
  const rows = seats.map((/** @type {any} */ { seat, name, stack, bounty, value, gain }) => [
    [seat, name && ` ${name}`],
    stack,
    ...(hunted ? [bounty] : []),
    value,
    gain,
  ]);
  const columns = [{ label: "Seat" }, ...labels.map((label) => ({ label, numeric: true }))];
  return table(`What this hand is worth to each seat, in ${unit}`, columns, rows);
}

/** @param {any} solved */
function explorer(solved) {
  const [whole, shown] = [el("div", { class: "fw-jams" }), el("section", { class: "fw-jam" })];
  /** @param {Decision} decision */
  function choose(decision) {
    const hadFocus = shown.contains(document.activeElement);
    open.title = decision.title;
    fill(shown, ...detail(solved, decision, choose));
    for (const button of whole.querySelectorAll("button[data-key]")) {
      const isOpen = button.getAttribute("data-key") === decision.title;
      button.ariaPressed = String(isOpen);
      if (isOpen && hadFocus && button instanceof HTMLElement) button.focus();
    }
  }
  /** @type {Decision[]} */
  const decisions = solved.decisions;
  fill(whole, ranges(solved, choose), shown);
  if (decisions.length) choose(decisions.find(({ title }) => title === open.title) ?? decisions[0]);
  return whole;
}

mountTool({
  call: "push_fold.show",
  button: "Solve",
  fields,
  render: (solved) => [
    solved.notes.map((/** @type {string} */ note) => el("p", { class: "fw-note" }, note)),
    explorer(solved),
    seatValues(solved),
    el("p", { class: "fw-note" }, badge(solved.label), ` ${solved.method}`),
  ],
});
