// A live tool: a form, the page's examples, the result of one Python function, and a link to it.

import { CallError, canonical, examples, python } from "../python/client.js";
import { el, fill } from "./dom.js";
import { Form } from "./form.js";
import { LinkError, linkTo, readLink, writeLink } from "./link.js";

const TYPING_PAUSE_MS = 250;

const STATUS = {
  stopped: "Python is not running",
  loading: "Loading Python…",
  ready: "Python is running in this page",
  busy: "Working…",
};

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const button = el("button", { class: "fw-button", type: "button", "aria-live": "polite" }, label);
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      // Pages served without HTTPS have no clipboard.
      prompt("Copy this:", text());
    }
  };
  return button;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveButton(name, text) {
  function onclick() {
    const href = URL.createObjectURL(new Blob([text]));
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href));
  }
  return el("button", { class: "fw-button", type: "button", onclick }, `Save ${name}`);
}

/**
 * How to get the same bytes from the command line.
 * @param {{command: string, record: string, files?: Record<string, string>}} result
 */
function proof({ command, record, files = {} }) {
  const inputs = Object.entries(files).map(([name, text]) => saveButton(name, text));
  return [
    el("summary", {}, "Check this on the command line"),
    el("p", {}, "This command prints the record below, byte for byte."),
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

/**
 * Where the keyboard goes on from when a result is drawn anew: the control with the same
 * `data-key`, or else the first button.
 * @param {Element} pressed
 * @param {Element} output
 */
function successor(pressed, output) {
  const key = pressed.getAttribute("data-key");
  const buttons = [...output.querySelectorAll("button")];
  return buttons.find((button) => button.dataset.key === key) ?? buttons[0];
}

/**
 * @typedef {object} Tool
 * @property {Record<string, string>} values what the form holds
 * @property {(changes: Record<string, string>) => void} change sets fields, as a click might
 */

/**
 * Build a tool in the page's `<div id="fw-tool">`. The function gets the text of each field that
 * is filled in. If its result has a `command` and a `record`, they are offered as proof.
 * @param {object} tool
 * @param {string} tool.call as "ledger.show"
 * @param {import("./form.js").Field[]} tool.fields
 * @param {(result: any, tool: Tool) => import("./dom.js").Child} tool.render
 */
export function mountTool({ call, fields, render }) {
  const root = /** @type {HTMLElement} */ (document.getElementById("fw-tool"));
  const form = new Form(fields);
  const status = el("span", { class: "fw-status" });
  const output = el("div", { class: "fw-output" });
  const evidence = el("details", { class: "fw-proof", hidden: true });
  const presets = examples.filter((example) => example.call === call);
  const chips = presets.map(({ label, args }) =>
    el("button", { class: "fw-chip", type: "button", onclick: () => load(args) }, label),
  );
  const retry = el("button", { class: "fw-button", type: "button", onclick: update }, "Try again");
  let latest = 0;
  let pause = 0;

  /** @param {Record<string, string>} values */
  function load(values) {
    form.values = values;
    edited();
  }

  function edited() {
    writeLink(form.values);
    update();
  }

  /** @param {any} result */
  function show(result) {
    const pressed = output.querySelector(":focus");
    const values = form.values;
    fill(output, render(result, { values, change: (changes) => load({ ...values, ...changes }) }));
    if (pressed) successor(pressed, output)?.focus({ preventScroll: true });
    evidence.hidden = !result.command;
    if (result.command) fill(evidence, proof(result));
  }

  async function update() {
    clearTimeout(pause);
    const mine = ++latest;
    const values = form.values;
    presets.forEach(({ args }, i) => {
      chips[i].ariaPressed = String(canonical(args) === canonical(values));
    });
    root.dataset.state = "working";
    try {
      const result = await python.call(call, values);
      if (mine !== latest) return;
      form.report();
      show(result);
      root.dataset.state = "current";
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      if (mine !== latest) return;
      form.report(error, error.kind === "unavailable" && retry);
      root.dataset.state = "failed";
    }
  }

  /** @param {Record<string, string>} [fallback] for an address that holds no state */
  async function follow(fallback) {
    let state, damage;
    try {
      state = readLink();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      damage = error;
    }
    const values = state ?? fallback;
    if (values) {
      form.values = values;
      await update();
    }
    if (damage) form.report(damage);
  }

  form.element.addEventListener("input", () => {
    latest += 1;
    root.dataset.state = "working";
    clearTimeout(pause);
    pause = setTimeout(edited, TYPING_PAUSE_MS);
  });
  python.addEventListener("change", () => {
    status.textContent = STATUS[python.state];
    status.dataset.state = python.state;
  });
  addEventListener("hashchange", () => follow());

  root.classList.add("fw-tool");
  fill(
    root,
    el("div", { class: "fw-row fw-tool__examples", role: "group", "aria-label": "Examples" }, chips),
    el(
      "div",
      { class: "fw-tool__input" },
      form.element,
      el(
        "div",
        { class: "fw-row fw-row--apart" },
        status,
        copyButton("Copy link", () => linkTo(form.values)),
      ),
    ),
    el("div", { class: "fw-tool__result" }, output, evidence),
  );
  python.start();
  follow(presets[0]?.args ?? {});
}
