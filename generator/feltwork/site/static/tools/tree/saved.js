// Trees saved by name in this browser's own storage, one entry each. Nothing leaves the machine.

import { el, fill } from "../../parts/dom.js";
import { CallError } from "../../python/client.js";

const PREFIX = "feltwork.tree:";
const NO_STORAGE =
  "This browser's storage is full or switched off. Download the JSON to keep the tree.";

function savedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length)).sort((a, b) => a.localeCompare(b));
  } catch {
    return [];
  }
}

/**
 * @param {object} tree
 * @param {() => Promise<any>} tree.current the page, with all that was typed
 * @param {(spec: object) => Promise<void>} tree.open
 */
export function savedPanel({ current, open }) {
  const name = el("input", { type: "text", required: true, maxlength: 80, pattern: ".*\\S.*" });
  const list = el("div", { id: "fw-saved" });
  const news = el("p", { class: "fw-note", role: "status" });
  const problem = el("p", { class: "fw-problem", role: "alert" });

  /** @param {() => Promise<void> | void} work */
  const guarded = (work) => async (/** @type {Event} */ event) => {
    event.preventDefault();
    fill(news);
    fill(problem);
    try {
      await work();
    } catch (error) {
      if (error instanceof CallError) fill(problem, error.message);
      else if (error instanceof SyntaxError) fill(problem, "This saved tree is damaged.");
      else if (error instanceof DOMException) fill(problem, NO_STORAGE);
      else throw error;
    }
    draw();
  };

  /** @param {string} label @param {string} title @param {() => Promise<void> | void} work */
  const button = (label, title, work) =>
    el(
      "button",
      {
        class: "fw-button",
        type: "button",
        "aria-label": `${label} ${title}`,
        onclick: guarded(work),
      },
      label,
    );

  /**
   * Replace or delete an entry, and offer to bring the old one back.
   * @param {string} title
   * @param {string | null} text
   */
  function store(title, text) {
    const old = localStorage.getItem(PREFIX + title);
    if (text === null) localStorage.removeItem(PREFIX + title);
    else localStorage.setItem(PREFIX + title, text);
    const verb = text === null ? "Deleted" : old === null ? "Saved" : "Replaced";
    const undo = old !== null && old !== text && button("Undo", title, () => store(title, old));
    fill(news, `${verb} “${title}”. `, undo);
    if (undo && text === null) undo.focus();
  }

  /** @param {string} title */
  async function load(title) {
    await open(JSON.parse(localStorage.getItem(PREFIX + title) ?? ""));
    name.value = title;
    fill(news, `Opened “${title}”.`);
  }

  let drawn = "";
  function draw() {
    const titles = savedNames();
    if (JSON.stringify(titles) === drawn) return;
    drawn = JSON.stringify(titles);
    const items = titles.map((title) =>
      el(
        "li",
        {},
        el("span", {}, title),
        button("Open", title, () => load(title)),
        button("Delete", title, () => store(title, null)),
      ),
    );
    const empty = "No saved trees yet. Name this one and press Save to come back to it later.";
    fill(list, items.length ? el("ul", { class: "fw-tree__saved" }, items) : el("p", {}, empty));
  }

  const onsubmit = guarded(async () =>
    store(name.value.trim(), (await current()).files["tree.json"]),
  );
  addEventListener("storage", draw);
  draw();
  return el(
    "section",
    { class: "fw-panel" },
    el("h2", {}, "Saved trees"),
    el(
      "form",
      { class: "fw-tree__save", onsubmit, autocomplete: "off" },
      el("div", { class: "fw-field" }, el("label", {}, "Name", name)),
      el("button", { class: "fw-button fw-button--primary" }, "Save"),
    ),
    news,
    problem,
    list,
    el("p", { class: "fw-note" }, "They stay in this browser, where only you can see them."),
  );
}
