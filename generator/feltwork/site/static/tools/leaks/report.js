// Draws a student's report, from `LeaksView` in web/views/leaks.py.

import { button } from "../../parts/controls.js";
import { badge, el, figures, table } from "../../parts/dom.js";
import { linkTo } from "../../parts/link.js";
import { worksheetButton } from "../../parts/worksheet.js";

/** @typedef {import("../leaks.js").Leaks} Leaks */

const MORE_POTS = 30;
const MOST_SKIPPED = 500;

/**
 * @param {string} caption
 * @param {string[][]} rows the headings come first
 */
function plainTable(caption, [headings, ...rows]) {
  const columns = headings.map((label, i) => ({ label, numeric: i > 0 }));
  return rows.length > 0 && table(caption, columns, rows);
}

/** @param {Leaks} tool @param {any} leak */
function leakCard(tool, leak) {
  const drill = { class: "fw-button", target: "_blank", rel: "noopener" };
  return el(
    "li",
    { class: "fw-leak" },
    el("h3", {}, `${leak.number}. ${leak.title}`),
    el("p", { class: "fw-leak__loss" }, leak.loss_bb, el("small", {}, " bb")),
    el("p", {}, el("b", {}, leak.words), " ", leak.evidence),
    leak.habits !== "" && el("p", { class: "fw-note" }, leak.habits),
    el(
      "div",
      { class: "fw-row fw-leaks__controls" },
      leak.trainer && [
        el("a", { ...drill, href: linkTo(leak.trainer, "../trainer/") }, "Drill it"),
        worksheetButton(() => tool.worksheets(leak.number)),
      ],
      button("Show the hands", () => tool.list.showSpot(leak.spot), {
        "data-key": `hands ${leak.spot}`,
      }),
    ),
  );
}

/** @param {Leaks} tool */
function heroChoice(tool) {
  /** @type {any[]} */
  const heroes = tool.view.heroes;
  const toggle = (/** @type {any} */ hero) => {
    const chosen = heroes.filter((each) => each.chosen !== (each === hero));
    tool.chooseHeroes(chosen.map(({ number }) => String(number)));
  };
  const chips = heroes.map((hero) =>
    button(`${hero.name ?? `Hero ${hero.number}`}: ${hero.site}, ${hero.hands}`, () => toggle(hero), {
      class: "fw-chip",
      "aria-pressed": String(hero.chosen),
      title: hero.file,
    }),
  );
  const label = "The student’s accounts, with their hands";
  return el(
    "div",
    { class: "fw-row fw-leaks__controls", role: "group", "aria-label": label },
    el("span", { class: "fw-note" }, `${label}:`),
    chips,
  );
}

/** @param {Leaks} tool */
function moreFlops(tool) {
  const { graded, waiting } = tool.view.flops;
  const more = Math.min(waiting, MORE_POTS);
  return el(
    "div",
    { class: "fw-row fw-leaks__controls" },
    el("span", { class: "fw-note" }, `After the flop: ${graded} pots graded, ${waiting} waiting.`),
    button(`Grade ${more} more`, () => tool.gradeMore(more), { "data-key": "more" }),
    waiting > more && button("Grade them all", () => tool.gradeMore(waiting)),
  );
}

/** @param {string[]} skipped */
function skippedHands(skipped) {
  const items = skipped.slice(0, MOST_SKIPPED).map((cause) => el("li", {}, cause));
  const rest = skipped.length - items.length;
  return el(
    "details",
    { open: skipped.length <= 5 },
    el("summary", {}, `Hands and files that could not be read: ${skipped.length}`),
    el("ul", {}, items, rest > 0 && el("li", {}, `feltwork leaks names the other ${rest}.`)),
  );
}

/**
 * @param {Leaks} tool
 * @param {HTMLElement} print its button
 */
export function report(tool, print) {
  const { view } = tool;
  const cards = (/** @type {any[]} */ leaks) =>
    el(
      "ol",
      { class: "fw-leaks__cards" },
      leaks.map((leak) => leakCard(tool, leak)),
    );
  const none = view.graded === "0" ? "Nothing is graded, so no leak can show " : "No leak is found ";
  return [
    el(
      "div",
      { class: "fw-row fw-row--apart" },
      el("h2", {}, tool.asked.files.length ? "Your report" : "An example: a made-up student"),
      el("div", { class: "fw-leaks__controls" }, print),
    ),
    figures([
      { label: "Hands", value: view.hands },
      { label: "Decisions graded", value: view.graded, note: `of ${view.decisions}` },
      { label: "Mistakes", value: view.mistakes },
    ]),
    ...view.notes.map((/** @type {string} */ note) => el("p", { class: "fw-note" }, note)),
    view.heroes.length > 1 && heroChoice(tool),
    view.skipped.length > 0 && skippedHands(view.skipped),
    view.flops.waiting > 0 && moreFlops(tool),
    el("h2", {}, view.leaks.length ? "Leaks, by total loss " : none, badge("heuristic")),
    cards(view.leaks),
    view.unsure.length > 0 && [el("h2", {}, "Not yet sure"), cards(view.unsure)],
    el(
      "div",
      { class: "fw-leaks__pair" },
      plainTable("Statistics, with 95% intervals", view.statistics),
      plainTable("Results in bb, and all-in adjusted", view.results),
    ),
    tool.list.draw(view),
    plainTable("Why decisions are not graded", view.causes),
  ];
}
