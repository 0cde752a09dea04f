// The tree builder. web/calls/tree.py knows the poker; this keeps the parts of the page in step.

import { button } from "../parts/controls.js";
import { badge, el, fill } from "../parts/dom.js";
import { LinkError, linkTo, readLink, writeLink } from "../parts/link.js";
import { copyButton, proof } from "../parts/proof.js";
import { STATUS } from "../parts/tool.js";
import { reveal, veil } from "../parts/waiting.js";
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
/** The reader's own tree, from before it was last replaced. @type {any} */
let own;

/**
 * @param {() => Promise<any>} ask gives the next page
 * @param {object} [options]
 * @param {boolean} [options.replaces] the tree with another, so the reader may want his own back
 * @param {boolean} [options.isLinked]
 * @returns {Promise<void>} rejects with the CallError
 */
function change(ask, { replaces = false, isLinked = false } = {}) {
  waiting += 1;
  root.dataset.state = "working";
  const done = queue.then(async () => {
    try {
      const next = await ask();
      const isKnown = (/** @type {{result: any}} */ { result }) => canonical(result.spec) === canonical(page.spec);
      const keep = replaces && ![...presets, { result: next }].some(isKnown);
      if (keep) own = page;
      draw(next, { keep: keep && !isLinked });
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
  reveal(problem);
}

/**
 * Show another tree. What was typed before goes with the old one, and what is typed after stays.
 * @param {() => Promise<any>} ask
 * @param {boolean} [isLinked] whether the address holds it already
 */
function open(ask, isLinked = false) {
  if (pause) applySettings();
  settings.discard();
  return change(ask, { replaces: true, isLinked });
}

function applySettings() {
  clearTimeout(pause);
  pause = 0;
  const changes = settings.changes;
  change(async () => {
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
  // Presses add up, and follow any change of sizes that is still on its way.
  extend: (token) =>
    change(() =>
      python.call("tree.show", { spec: page.spec, line: `${page.line} ${token}` }),
    ).catch(complain),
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

const restore = button("Back to your tree", () => open(async () => own), {
  class: "fw-chip fw-chip--own",
});

const linkState = () => ({ spec: JSON.stringify(page.spec), line: page.line });
const share = copyButton("Copy link", () => applied().then(() => linkTo(linkState())));

/**
 * @param {any} next
 * @param {{keep?: boolean} | null} link how to write it; null leaves the address alone
 */
function draw(next, link) {
  page = next;
  problem.textContent = "";
  settings.show(page.fields);
  lines.show(page);
  fill(evidence, proof(page));
  presets.forEach(({ result }, i) => {
    chips[i].ariaPressed = String(canonical(result.spec) === canonical(page.spec));
  });
  restore.hidden = !own || canonical(own.spec) === canonical(page.spec);
  share.disabled = linkState().spec.length > LONGEST_LINK;
  if (share.disabled) history.replaceState(null, "", location.pathname);
  else if (link) writeLink(linkState(), link);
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
    veil(lines.element, "Opening the tree in this link…");
    await open(() => python.call("tree.show", line ? { spec, line } : { spec }), true);
  } catch (error) {
    complain(error);
  } finally {
    veil(lines.element, null);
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

function applied() {
  if (pause) applySettings();
  return queue;
}

/** The page once all that was typed is applied, or an error if some of it is wrong. */
async function current() {
  await applied();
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
    el("div", { class: "fw-row", role: "group", "aria-label": "Examples" }, chips, restore),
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
draw(page, null);
root.dataset.state = "current";
python.start();
followLink();
