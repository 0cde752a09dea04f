// The student's record: totals, each topic's, and the buttons that carry it in and out.

import { button, PRIMARY } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { el, percent, table } from "../../parts/dom.js";
import { download } from "../../parts/proof.js";
import { ProgressError } from "./progress.js";

/** @typedef {import("../trainer.js").Trainer} Trainer */

const RECENT = 20;

/** @param {{count: number, misses: number, loss: number}} tally */
const cells = ({ count, misses, loss }) =>
  count ? [count, percent(1 - misses / count, 0), (loss / count).toFixed(2)] : [0, "–", "–"];

/** @param {Trainer} trainer */
export function recordPanel(trainer) {
  const { progress, view } = trainer;
  const { answers, weakSpots, warning } = progress;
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
  const waiting = `${weakSpots.length} missed ${weakSpots.length === 1 ? "spot" : "spots"}`;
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
    weakSpots.length > 0 && el("p", { class: "fw-note" }, `${waiting} will come back.`),
    el("p", { class: "fw-problem" }, warning),
    files(trainer),
  );
}

/** @param {Trainer} trainer */
function files(trainer) {
  const { progress } = trainer;
  const picker = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    try {
      if (file) await progress.merge(file);
      trainer.desk.complain("");
    } catch (error) {
      if (!(error instanceof ProgressError)) throw error;
      trainer.desk.complain(`${file.name} ${error.message}. Your progress is as it was.`);
    }
    trainer.draw();
  };
  const save = () => download("feltwork-progress.json", [progress.text]);
  const isEmpty = !progress.answers.length;
  return el(
    "div",
    { class: "fw-row" },
    button("Export", save, { disabled: isEmpty }),
    button("Import", () => picker.click()),
    button("Start over", () => confirmClear(trainer), { disabled: isEmpty && !progress.warning }),
    picker,
  );
}

/** @param {Trainer} trainer */
function confirmClear(trainer) {
  const clear = () => {
    trainer.progress.clear();
    trainer.draw();
    dialog.close();
  };
  const content = [
    el("p", {}, "This erases every answer from this browser. An exported file can bring them back."),
    el("div", { class: "fw-row" }, button("Erase my progress", clear, PRIMARY)),
  ];
  const dialog = openDialog("Start over", content, { returnTo: "Import" });
}
