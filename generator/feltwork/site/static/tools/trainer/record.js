// The student's record: totals, each topic's, and the buttons that carry it in and out.

import { recordButtons } from "../../course/carrying.js";
import { record } from "../../course/record.js";
import { dayWords } from "../../course/schedule.js";
import { el, percent, table } from "../../parts/dom.js";

/** @typedef {import("../trainer.js").Trainer} Trainer */

const RECENT = 20;

/** @param {{count: number, misses: number, loss: number}} tally */
const cells = ({ count, misses, loss }) =>
  count ? [count, percent(1 - misses / count, 0), (loss / count).toFixed(2)] : [0, "–", "–"];

/** @param {{day: number}[]} reviews the soonest first */
function comingBack([{ day }, ...others]) {
  if (!others.length) return `1 missed spot will come back ${dayWords(day)}, with other cards.`;
  return `${others.length + 1} missed spots will come back with other cards, the first ${dayWords(day)}.`;
}

/** @param {Trainer} trainer */
export function recordPanel(trainer) {
  const { progress, view } = trainer;
  const { answers, reviews } = progress;
  const numbers = ["Spots", "Good", "Lost a spot, bb"].map((label) => ({ label, numeric: true }));
  const rows = view.topics.map(([topic, label]) => [
    label,
    ...cells(progress.tally(topic)),
  ]);
  const dots = answers
    .slice(-RECENT)
    .map(({ verdict }) =>
      el("span", { class: `fw-dot fw-verdict--${verdict}`, role: "img", "aria-label": verdict }),
    );
  const carried = (/** @type {string} */ problem) => {
    trainer.desk.complain(problem);
    trainer.draw();
  };
  return el(
    "div",
    { class: "fw-desk__notes" },
    answers.length > 0
      ? [
          el("div", { class: "fw-dots", role: "group", "aria-label": "Latest answers" }, dots),
          table("Your record", [{ label: "Topic" }, ...numbers], rows, [
            "All",
            ...cells(progress.tally()),
          ]),
        ]
      : el("p", {}, "Each answer is marked by the EV that it loses. Spots that you miss come back."),
    reviews.length > 0 && el("p", { class: "fw-note" }, comingBack(reviews)),
    el("p", { class: "fw-problem" }, record.warning),
    recordButtons(carried),
  );
}
