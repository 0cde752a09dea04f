// The buttons that carry a reader's record out of this browser and into it, or erase it.

import { button, PRIMARY } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { el, fill } from "../parts/dom.js";
import { download } from "../parts/proof.js";
import { ProgressError, record } from "./record.js";

const save = () => download("feltwork-progress.json", [record.text]);

/** @param {(problem: string) => void} done after an import or an erasure; with "" if all went well */
export function recordButtons(done) {
  const picker = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    try {
      await record.merge(file);
      done("");
    } catch (error) {
      if (!(error instanceof ProgressError)) throw error;
      done(`${file.name} ${error.message}. Your progress is as it was.`);
    }
  };
  return el(
    "div",
    { class: "fw-row" },
    button("Export", save, { disabled: record.isEmpty }),
    button("Import", () => picker.click()),
    button("Start over", () => confirmClear(done), { disabled: record.isEmpty && !record.warning }),
    picker,
  );
}

/** @param {(problem: string) => void} done */
function confirmClear(done) {
  const clear = () => {
    record.clear();
    done("");
    dialog.close();
  };
  const warning =
    "This erases all your progress from this browser, in the lessons and the trainer. " +
    "An exported file can bring it back.";
  const content = [el("p", {}, warning), el("div", { class: "fw-row" }, button("Erase my progress", clear, PRIMARY))];
  const dialog = openDialog("Start over", content, { returnTo: "Import" });
}

/** A place that says when storage fails, and is empty while it works. */
export function storageWarning() {
  const place = el("p", { class: "fw-problem", role: "alert" });
  let shown = "";
  const draw = () => {
    if (shown !== record.warning) fill(place, record.warning ? [record.warning, button("Export", save)] : []);
    shown = record.warning;
  };
  record.addEventListener("change", draw);
  draw();
  return place;
}
