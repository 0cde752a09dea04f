// The card of the moment: a decision, cards to deal, or the end of the hand.

import { button, PRIMARY, switcher } from "../../parts/controls.js";
import { deck, drawCards } from "../../parts/deck.js";
import { badge, el, fill, percent } from "../../parts/dom.js";
import { copyButton } from "../../parts/proof.js";
import { classTable, copyRanges, strategyPanel } from "../../parts/strategy.js";
import { actionTiles } from "../../parts/tiles.js";
import { worksheetButton } from "../../parts/worksheet.js";
import { adjuster } from "./adjust.js";
import { rangeGrids } from "./notes.js";
import { solverPanel } from "./solving.js";

/** @typedef {import("../table.js").Table} Table */

/** @param {Table} table */
export function card(table) {
  const { view } = table;
  const body = { action: decision, cards: dealing, end: ending }[/** @type {"end"} */ (view.next)];
  return el(
    "section",
    { class: "fw-desk__card", "aria-labelledby": "fw-card-title" },
    el(
      "header",
      { class: "fw-desk__head" },
      el("h2", { id: "fw-card-title" }, view.title),
      view.vs.length > 0 && el("span", { class: "fw-versus" }, `vs ${view.vs.join(", ")}`),
      el("p", { class: "fw-note" }, view.facing),
      view.strategy && badge("heuristic"),
    ),
    body(table),
    el(
      "div",
      { class: "fw-row fw-table-share" },
      copyButton("Copy link", () => table.settled().then(() => location.href)),
      view.worksheets.length > 0 &&
        worksheetButton(() => table.settled().then(() => table.view.worksheets)),
    ),
  );
}

/** @param {Table} table */
function decision(table) {
  const { view } = table;
  /** @param {{is_taken?: boolean}} option */
  const isTaken = ({ is_taken }) => is_taken || view.options.length <= 3;
  const tiles = actionTiles(view.options, {
    choose: ({ label, token }) => table.play(label, [token]),
    isShown: isTaken,
    figure: view.strategy && (({ share }) => percent(share ?? 0)),
  });
  const unused = view.options.filter((/** @type {any} */ option) => !isTaken(option));
  return [tiles, otherMoves(table, unused), view.strategy && tabs(table)];
}

/**
 * Sizes that no hand takes, any other size, and folding round to a later seat.
 * @param {Table} table
 * @param {import("../../parts/tiles.js").Option[]} unused
 */
function otherMoves(table, unused) {
  const { folds_to, wager } = table.view;
  /** @param {string} label @param {string[]} tokens */
  const chip = (label, tokens) => button(label, () => table.play(label, tokens), { class: "fw-chip" });
  const size = el("input", {
    type: "text",
    required: true,
    value: table.size.text,
    placeholder: wager?.example,
    "aria-label": wager?.label,
    "aria-invalid": table.size.problem ? "true" : null,
    "data-key": "size",
    oninput() {
      table.size = { text: size.value, problem: "" };
      size.ariaInvalid = null;
      fill(problem);
    },
  });
  const problem = el("p", { class: "fw-problem", role: "alert" }, table.size.problem || null);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const { text } = table.size;
    table.size = { text: (size.value = ""), problem: "" };
    const refused = (/** @type {import("../../python/client.js").CallError} */ error) => {
      if (error.field !== "size" || !table.view.wager) return false;
      table.size = { text, problem: `${wager.label}: ${error.cause}.` };
      table.draw();
      return true;
    };
    table.derive(`${wager.label} ${text}`, "table.wager", { size: text }, { refused });
  };
  return el(
    "div",
    { class: "fw-row fw-others" },
    unused.map(({ label, token }) => chip(label, [token])),
    folds_to.length > 0 && el("span", { class: "fw-note" }, "Fold to"),
    folds_to.map((/** @type {string} */ seat, /** @type {number} */ i) =>
      chip(seat, Array(i + 1).fill("f")),
    ),
    wager && el("form", { onsubmit }, size, el("button", { class: "fw-chip" }, wager.label)),
    Boolean(wager && table.size.problem) && problem,
  );
}

/** @param {Table} table */
function tabs(table) {
  const { view, sight } = table;
  const { actions } = view.strategy;
  const grid = () =>
    strategyPanel(view.strategy, {
      label: "Strategy",
      hand: sight.hand,
      onSelect: (hand) => table.look({ hand }),
      bare: true,
    });
  const classes = () => [
    classTable("Made hands", view.made, actions),
    classTable("Draws", view.draws, actions),
  ];
  const offered = [
    { name: "", label: "Strategy", draw: () => [grid(), copyRanges(view.strategy.copies)] },
    { name: "classes", label: "Classes", draw: classes, lacking: !view.made.length },
    { name: "ranges", label: "Ranges", draw: () => rangeGrids(view), lacking: !view.ranges.length },
    { name: "adjust", label: "Adjust", draw: () => adjuster(table, grid()) },
    { name: "solver", label: "Solve this", draw: () => solverPanel(table), lacking: !view.solvable },
  ].filter(({ lacking }) => !lacking);
  const open = offered.find(({ name }) => name === sight.tab) ?? offered[0];
  const choices = offered.map(({ name, label }) => /** @type {[string, string]} */ ([name, label]));
  return [
    switcher("View", choices, open.name, (tab) => table.look({ tab }), "fw-tabs"),
    el("div", { class: "fw-tab" }, open.draw()),
  ];
}

/** @param {Table} table */
function dealing(table) {
  const { view } = table;
  const isLeft = (/** @type {string} */ name) => !view.felt.board.includes(name);
  const onPick = (/** @type {string[]} */ picked) => table.play("The cards", [picked.join("")]);
  const count = view.cards_due;
  const label = `Or pick ${count === 1 ? "a card" : `${count} cards`}`;
  const deal = () => onPick(drawCards(isLeft, count));
  return [
    el(
      "div",
      { class: "fw-row" },
      button("Deal at random", deal, { ...PRIMARY, "data-first": true }),
      el("span", { class: "fw-note" }, `${label}:`),
    ),
    deck({ label, count, isLeft, onPick }),
    rangeGrids(view),
  ];
}

/** @param {Table} table */
function ending(table) {
  const { view } = table;
  const [label, call] = view.has_players ? ["Next hand", "table.next"] : ["New hand", "table.new"];
  const again = () => table.derive(label, call, {}, { keep: true });
  return [
    el("div", { class: "fw-row" }, button(label, again, { ...PRIMARY, "data-first": true })),
    rangeGrids(view),
  ];
}
