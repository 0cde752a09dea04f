// Taking a result away: copying, saving, and the command that gives the same bytes.

import { el } from "./dom.js";

/**
 * @param {string} label
 * @param {() => string | Promise<string>} text
 */
export function copyButton(label, text) {
  const button = el("button", { class: "fw-button", type: "button", "aria-live": "polite" }, label);
  button.onclick = async () => {
    const copied = await text();
    try {
      await navigator.clipboard.writeText(copied);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      // Pages served without HTTPS have no clipboard.
      prompt("Copy this:", copied);
    }
  };
  return button;
}

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveButton(name, text) {
  const onclick = () => download(name, [text]);
  return el("button", { class: "fw-button", type: "button", onclick }, `Save ${name}`);
}

/**
 * How to get the same bytes from the command line.
 * @param {{command: string, record: string, files?: Record<string, string>}} result
 */
export function proof({ command, record, files = {} }) {
  const inputs = Object.entries(files).map(([name, text]) => saveButton(name, text));
  return [
    el("summary", {}, "Check this on the command line"),
    el(
      "p",
      {},
      "This command prints the record below, byte for byte, in any shell.",
      inputs.length > 0 && ` Save ${Object.keys(files).join(" and ")} first, where you will run it.`,
    ),
    el("pre", { class: "fw-code", id: "fw-command", tabindex: 0 }, command),
    el(
      "div",
      { class: "fw-row" },
      copyButton("Copy command", () => command),
      inputs,
      saveButton("record.json", record),
    ),
    el("pre", { class: "fw-code", id: "fw-record", tabindex: 0 }, record),
  ];
}
