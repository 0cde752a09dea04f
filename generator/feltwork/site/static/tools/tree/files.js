// Downloads and uploads. Files are made and read in this page; none goes to a server.

import { el, fill } from "../../parts/dom.js";
import { copyButton, download, saveButton } from "../../parts/proof.js";
import { upload } from "../../parts/upload.js";
import { reveal } from "../../parts/waiting.js";
import { CallError, Python } from "../../python/client.js";

/**
 * @param {object} tree
 * @param {() => Promise<any>} tree.current the page, with all that was typed
 * @param {(page: any) => Promise<void>} tree.open
 */
export function filesPanel({ current, open }) {
  const report = el("div", { class: "fw-tree__notes", id: "fw-report", role: "status" });
  const problem = el("p", { class: "fw-problem", role: "alert" });
  // An export can take a while, so it has a Python of its own and the explorer stays quick.
  const exporter = new Python();

  /** @param {string} headline @param {string[]} notes @param {...any} extras */
  const tell = (headline, notes, ...extras) =>
    fill(
      report,
      el("b", {}, headline),
      notes.length > 0 &&
        el(
          "ul",
          {},
          notes.map((note) => el("li", {}, note)),
        ),
      extras,
    );

  /** @param {() => Promise<unknown>} work */
  const guarded = (work) => async () => {
    fill(problem);
    try {
      await work();
    } catch (error) {
      fill(report);
      if (error instanceof CallError) reveal(fill(problem, error.message));
      else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
    }
  };

  async function toJson() {
    const page = await current();
    download("tree.json", [page.files["tree.json"]]);
    tell("Wrote tree.json.", page.unused);
  }

  async function toMonker() {
    const { spec } = await current();
    const stop = new AbortController();
    /** @type {BlobPart[]} */
    const blocks = [];
    const onProgress = (/** @type {string} */ block) =>
      blocks.push(new Blob([Uint8Array.from(atob(block), (c) => c.charCodeAt(0))]));
    tell(
      "Writing the Monker file…",
      [],
      button("Cancel", () => stop.abort()),
    );
    monker.disabled = true;
    try {
      const { nodes, notes } = await exporter.call(
        "tree.export",
        { spec },
        { signal: stop.signal, onProgress },
      );
      download("tree.tree", blocks);
      tell(`Wrote tree.tree, with ${nodes.toLocaleString("en")} nodes.`, notes);
    } finally {
      monker.disabled = false;
    }
  }

  async function read() {
    const [file] = picker.files ?? [];
    if (!file) return;
    picker.value = "";
    tell(`Reading ${file.name}…`, []);
    const found = await upload("tree.read", file);
    if (found.page) await open(found.page);
    tell(
      `Read ${file.name}.`,
      found.notes,
      found.spot && saveButton("spot.json", found.spot),
      found.range && el("pre", { class: "fw-code", tabindex: 0 }, found.range),
      found.range && copyButton("Copy range", () => found.range),
    );
  }

  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) =>
    el("button", { class: "fw-button", type: "button", onclick }, label);
  const picker = el("input", { type: "file", hidden: true, onchange: guarded(read) });
  const monker = button("Download .tree", guarded(toMonker));
  return el(
    "section",
    { class: "fw-panel" },
    el("h2", {}, "Export and import"),
    el(
      "div",
      { class: "fw-row" },
      button("Download JSON", guarded(toJson)),
      monker,
      button("Import…", () => picker.click()),
      picker,
    ),
    problem,
    report,
    el(
      "p",
      { class: "fw-note" },
      "The JSON is the canonical spec. The .tree file follows MonkerSolver's format as inferred " +
        "from samples: verify an import in Monker before bulk use. Import takes either, a spot, " +
        "PioSOLVER's tree text or a Monker .rng.",
    ),
  );
}
