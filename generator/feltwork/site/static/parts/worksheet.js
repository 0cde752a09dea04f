// "Make a worksheet": the printable sheet of a tool's state, and the inputs.json behind it.

import { CallError, python } from "../python/client.js";
import { button, PRIMARY } from "./controls.js";
import { openDialog } from "./dialog.js";
import { el, fill } from "./dom.js";
import { printInsteadOfPage } from "./printing.js";
import { download } from "./proof.js";
import { reveal } from "./waiting.js";

/**
 * What `offer` in feltwork/web/views/parts/offer.py returns.
 * @typedef {{label: string, inputs: string}} Offer
 */

const COMMAND = "feltwork generate worksheets/my-sheet";

/** @param {Offer[]} offers the first is shown */
function openWorksheet(offers) {
  /** @type {{title: string, inputs: string, page: string, results: string} | undefined} */
  let sheet;
  let current = new AbortController();
  /** A title that was typed, and is not yet in the inputs. @type {string | null} */
  let named = null;
  /** Each offer's inputs, as the reader left them. */
  const texts = offers.map((offer) => offer.inputs);
  let chosen = 0;

  const title = el("input", { type: "text", maxlength: 80, oninput: rename });
  const inputs = el("textarea", { rows: 10, spellcheck: "false", oninput: () => fill(problem) });
  const problem = el("p", { class: "fw-problem", role: "alert" });
  const status = el("p", { class: "fw-note", role: "status" });
  // The sheet holds no script, and the sandbox would run none. It may only be printed from here.
  const frame = el("iframe", {
    class: "fw-sheet",
    title: "The worksheet",
    sandbox: "allow-same-origin allow-modals",
    hidden: true,
  });

  /** @param {string} label @param {(made: NonNullable<typeof sheet>) => void} use */
  const action = (label, use, style = {}) => button(label, () => sheet && use(sheet), style);
  const actions = [
    action("Print", () => frame.contentWindow?.print(), PRIMARY),
    action("Save worksheet.html", ({ page }) => download("worksheet.html", [page])),
    action("Save inputs.json", (made) => download("inputs.json", [made.inputs])),
  ];
  const chips = offers.map(({ label }, i) => button(label, () => choose(i), { class: "fw-chip" }));
  const editor = el(
    "details",
    {},
    el("summary", {}, "Edit inputs.json"),
    el("label", { class: "fw-field" }, el("span", { class: "fw-hidden" }, "inputs.json"), inputs),
    el("p", {}, button("Apply", () => make())),
  );

  /** @param {number} index */
  function choose(index) {
    chips.forEach((chip, i) => (chip.ariaPressed = String(i === index)));
    texts[chosen] = inputs.value;
    inputs.value = texts[(chosen = index)];
    make();
  }

  function rename() {
    named = title.value;
    make();
  }

  async function make() {
    current.abort();
    const { signal } = (current = new AbortController());
    dialog.dataset.state = "working";
    status.textContent = "Making the sheet…";
    for (const each of actions) each.disabled = true;
    try {
      const args = { inputs: inputs.value, title: named };
      const made = await python.call("sheet.make", args, { signal, interrupt: false });
      sheet = made;
      frame.srcdoc = made.page;
      if (named === null) title.value = made.title;
      // What was typed while Python worked stays.
      if (inputs.value === args.inputs) [inputs.value, named] = [made.inputs, null];
      fill(problem);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof CallError)) throw error;
      sheet = undefined;
      fill(problem, error.message);
      editor.open = true;
      reveal(problem);
    }
    dialog.dataset.state = sheet ? "current" : "failed";
    status.textContent = sheet ? "The key starts on a page of its own." : "";
    frame.hidden = !sheet;
    for (const each of actions) each.disabled = !sheet;
  }

  const side = el(
    "div",
    { class: "fw-maker__side" },
    offers.length > 1 && el("div", { class: "fw-row", role: "group", "aria-label": "Sheet" }, chips),
    el("div", { class: "fw-field" }, el("label", {}, "Title", title)),
    el("div", { class: "fw-row" }, actions),
    problem,
    status,
    editor,
    el(
      "p",
      { class: "fw-note" },
      "Put inputs.json in a folder, and this command writes the same sheet with its CSV files, " +
        "pictures and verifier: ",
      el("code", {}, COMMAND),
    ),
  );
  const content = el("div", { class: "fw-maker" }, side, frame);
  const dialog = openDialog("Make a worksheet", content, { wide: true });
  dialog.addEventListener("close", printInsteadOfPage(frame));
  inputs.value = texts[0];
  choose(0);
}

/** @param {() => Promise<Offer[]>} offers asked when the button is pressed */
export const worksheetButton = (offers) =>
  button("Make a worksheet", async () => {
    const offered = await offers();
    if (offered.length > 0 && !document.querySelector(".fw-maker")) openWorksheet(offered);
  });
