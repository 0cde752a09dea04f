// Where a student drops or picks his files and folders.

import { button, PRIMARY } from "../../parts/controls.js";
import { el } from "../../parts/dom.js";

/** @typedef {{name: string, file: File}} Named */

/** What an operating system leaves in folders. */
const HIDDEN = /(^|\/)(\.|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/;

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Named[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Named[]} */
  const found = [];
  // A folder's entries come a hundred at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found;
    found.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
}

/** @param {File} file */
const named = (file) => ({ name: file.webkitRelativePath || file.name, file });

/** @param {DataTransferItem} item */
function droppedFiles(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry ? filesIn(entry) : file ? [named(file)] : [];
}

/** @param {Named[]} files */
const inOrder = (files) =>
  files.filter(({ name }) => !HIDDEN.test(name)).sort((a, b) => (a.name < b.name ? -1 : 1));

/**
 * Files may be dropped anywhere on the page, so that a near miss does not open one in its place.
 * @param {(files: Promise<Named[]>) => void} open
 * @param {HTMLElement} options
 */
export function dropZone(open, options) {
  /** @param {string} label @param {Record<string, boolean>} takes @param {object} [style] */
  const picker = (label, takes, style) => {
    const input = el("input", { type: "file", hidden: true, ...takes });
    input.onchange = () => {
      const files = [...(input.files ?? [])].map(named);
      if (files.length) open(Promise.resolve(inOrder(files)));
      input.value = "";
    };
    return [button(label, () => input.click(), style), input];
  };
  const zone = el(
    "div",
    { class: "fw-leaks__drop" },
    el("p", {}, "Drop hand histories here: files, folders or zips."),
    el(
      "div",
      { class: "fw-row" },
      picker("Choose files", { multiple: true }, PRIMARY),
      picker("Choose a folder", { webkitdirectory: true }),
    ),
    options,
  );
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.dataset.over = "";
  });
  addEventListener("dragleave", () => delete zone.dataset.over);
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    delete zone.dataset.over;
    const found = Promise.all([...event.dataTransfer.items].map(droppedFiles));
    open(found.then((lists) => inOrder(lists.flat())));
  });
  return zone;
}
