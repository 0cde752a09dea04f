// The tree builder. web/calls/tree.py knows the poker; this keeps the parts of the page in step.

import { badge, el, fill } from "../parts/dom.js";
import { LinkError, linkTo, readLink, writeLink } from "../parts/link.js";
import { copyButton, proof } from "../parts/proof.js";
import { STATUS } from "../parts/tool.js";
import { CallError, canonical, examples, python } from "../python/client.js";
import { explorer } from "./tree/explorer.js";
import { filesPanel } from "./tree/files.js";
import { savedPanel } from "./tree/saved.js";
import { Settings } from "./tree/settings.js";

const TYPING_PAUSE_MS = 350;
const LONGEST_LINK = 30_000;

const root = /** @type {HTMLElement} */ (document.getElementById("fw-tool"));
const presets = examples.filter(({ call }) => call === "tree.show");
const problem = el("p", { class: "fw-problem", role: "alert" });
const status = el("span", { class: "fw-status", role: "status" });
const size = el("p", { class: "fw-tree__size", id: "fw-count" });
const evidence = el("details", { class: "fw-proof" });
const settings = new Settings();

/** The last answer from Python: the spec, the line and all that is drawn from them. */
let page = presets[0].result;
/** Each change starts from the page that the one before it left. */
let queue = Promise.resolve();
let waiting = 0;
let pause = 0;
let counted = "";

/**
 * @param {() => Promise<any>} ask gives the next page
 * @returns {Promise<void>} rejects with the CallError
 */
function change(ask) {
  waiting += 1;
  root.dataset.state = "working";
  const done = queue.then(async () => {
    try {
      draw(await ask());
    } finally {
      waiting -= 1;
      if (!waiting && !pause) root.dataset.state = settings.changed ? "failed" : "current";
    }
  });
  queue = done.catch(() => {});
  return done;
}

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof CallError || error instanceof LinkError)) throw error;
  problem.textContent = error.message;
}

/**
 * Show another tree, in place of whatever was typed.
 * @param {() => Promise<any>} ask
 */
function open(ask) {
  return change(async () => {
    const next = await ask();
    settings.discard();
    return next;
  });
}

function applySettings() {
  clearTimeout(pause);
  pause = 0;
  change(async () => {
    const changes = settings.changes;
    const next = await python.call("tree.show", { spec: page.spec, line: page.line, changes });
    settings.accept(changes);
    return next;
  }).catch((error) => settings.blame(error) || complain(error));
}

/** @param {string} name @param {Record<string, any>} args */
const onPage = (name, args) =>
  change(() => python.call(name, { spec: page.spec, line: page.line, ...args }));

const lines = explorer({
  go: (line) => onPage("tree.show", { line }).catch(complain),
  edit: (args) => onPage("tree.edit", args),
  forget: () => onPage("tree.forget", {}).catch(complain),
});

const chips = presets.map(({ label, result }) =>
  el(
    "button",
    { class: "fw-chip", type: "button", onclick: () => open(async () => result) },
    label,
  ),
);

const linkState = () => ({ spec: JSON.stringify(page.spec), line: page.line });
const share = copyButton("Copy link", () => linkTo(linkState()));

/** @param {any} next */
function draw(next, link = true) {
  page = next;
  problem.textContent = "";
  settings.show(page.fields);
  lines.show(page);
  fill(evidence, proof(page));
  presets.forEach(({ result }, i) => {
    chips[i].ariaPressed = String(canonical(result.spec) === canonical(page.spec));
  });
  share.disabled = linkState().spec.length > LONGEST_LINK;
  if (share.disabled) history.replaceState(null, "", location.pathname);
  else if (link) writeLink(linkState());
  count(page.spec);
}

/** @param {object} spec */
async function count(spec) {
  const key = canonical(spec);
  if (key === counted) return;
  counted = key;
  const known = examples.find(
    ({ call, args }) => call === "tree.count" && canonical(args.spec) === key,
  );
  size.dataset.state = "counting";
  fill(size, el("b", {}, "Counting…"));
  try {
    for (let done = false; !done;) {
      const result = known?.result ?? (await python.call("tree.count", { spec }));
      if (counted !== key) return;
      done = result.done;
      fill(
        size,
        el("b", {}, result.headline),
        el("span", {}, done ? result.note : "counting…"),
        done && badge(result.label),
      );
    }
    size.dataset.state = "done";
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    if (counted !== key) return;
    counted = "";
    size.dataset.state = "failed";
    fill(size, el("b", {}, "Not counted"), el("span", {}, error.message));
  }
}

async function followLink() {
  try {
    const state = readLink();
    if (!state) return;
    let spec;
    try {
      spec = JSON.parse(state.spec ?? "{}");
    } catch {
      throw new LinkError("This link is damaged or cut short. Ask for the whole link.");
    }
    const line = state.line ?? "";
    await open(() => python.call("tree.show", line ? { spec, line } : { spec }));
  } catch (error) {
    complain(error);
  }
}

settings.element.addEventListener("input", () => {
  root.dataset.state = "working";
  clearTimeout(pause);
  pause = setTimeout(applySettings, TYPING_PAUSE_MS);
});
python.addEventListener("change", () => {
  // Counting keeps Python busy in short turns, which is no news to the reader.
  const state = python.state === "busy" ? "ready" : python.state;
  if (status.dataset.state !== state) status.textContent = STATUS[state];
  status.dataset.state = state;
});
addEventListener("hashchange", followLink);

/** The page once all that was typed is applied, or an error if some of it is wrong. */
async function current() {
  if (pause) applySettings();
  await queue;
  if (settings.changed) {
    throw new CallError({ kind: "input", message: "Correct the marked setting first." });
  }
  return page;
}

root.classList.add("fw-tree");
fill(
  root,
  el(
    "div",
    { class: "fw-row fw-row--apart fw-tree__top" },
    el("div", { class: "fw-row", role: "group", "aria-label": "Examples" }, chips),
    el("div", { class: "fw-row" }, status, share),
  ),
  el("div", { class: "fw-tree__main" }, problem, lines.element),
  el("div", { class: "fw-tree__side" }, size, settings.element),
  el(
    "div",
    { class: "fw-tree__keep" },
    savedPanel({ current, open: (spec) => open(() => python.call("tree.show", { spec })) }),
    filesPanel({ current, open: (next) => open(async () => next) }),
    evidence,
  ),
);
draw(page, false);
root.dataset.state = "current";
python.start();
followLink();
