// A live tool: a form, the page's examples, the result of one Python function, and a link to it.

import { CallError, canonical, examples, python } from "../python/client.js";
import { button, PRIMARY } from "./controls.js";
import { el, fill } from "./dom.js";
import { Form } from "./form.js";
import { LinkError, linkTo, readLink, writeLink } from "./link.js";
import { copyButton, proof } from "./proof.js";
import { worksheetButton } from "./worksheet.js";

const TYPING_PAUSE_MS = 250;

export const STATUS = {
  stopped: "Python is not running",
  loading: "Loading Python…",
  ready: "Python is ready",
  busy: "Working…",
};

/** @param {string[]} [labels] of what the reader has asked for meanwhile */
export function waitingText(labels = []) {
  const status = STATUS[python.state === "loading" ? "loading" : "busy"];
  return labels.length ? `${status} Next: ${labels.join(" → ")}` : status;
}

/**
 * @typedef {object} Design
 * @property {string} call as "ledger.show"; it gets the text of each field that is filled in
 * @property {import("./form.js").Field[]} fields
 * @property {(result: any, tool: Tool) => import("./dom.js").Child} render
 * @property {string} [button] for slow work: typing then waits for this button, which can also
 *   stop the work, and text that the function passes to `progress` is shown meanwhile
 * @property {boolean} [linked] false keeps the fields out of the address, as private text needs
 */

export class Tool {
  #root;
  #design;
  #form;
  #examples;
  #status = el("span", { class: "fw-status" });
  #waiting = el("p", { class: "fw-waiting", "aria-hidden": "true" });
  #output = el("div", { class: "fw-output" });
  #sheets = el("div", { class: "fw-row" });
  #proof = el("details", { class: "fw-proof", hidden: true });
  #run = button("", () => this.#runOrStop(), PRIMARY);
  #retry = button("Try again", () => this.#update());
  /** On a phone the form starts folded away, so that the result is on the first screen. */
  #fold = button("Change the inputs", () => this.#toggleFold(), {
    class: "fw-button fw-tool__fold",
  });
  #current = new AbortController();
  #pause = 0;
  /** The result that is shown. @type {any} */
  #result;
  /**
   * Presses in a result that was out of date. They wait for the one that answers the form.
   * @type {{label: string, changesIn: (result: any) => Record<string, string> | undefined}[]}
   */
  #presses = [];
  /** Callbacks for when the work under way ends. @type {(() => void)[]} */
  #onSettled = [];
  /** The reader's own fields, from before they were last replaced. @type {Record<string, string>} */
  #own = {};
  #restore = button("Back to your inputs", () => this.load(this.#own), {
    class: "fw-chip fw-chip--own",
    hidden: true,
  });

  /**
   * @param {HTMLElement} root
   * @param {Design} design
   */
  constructor(root, design) {
    this.#root = root;
    this.#design = design;
    this.#form = new Form(design.fields);
    this.#examples = examples
      .filter((example) => example.call === design.call)
      .map(({ label, args }) => ({
        args,
        chip: button(label, () => this.load(args), { class: "fw-chip" }),
      }));
    this.#layOut();
    this.#form.element.addEventListener("input", () => this.#typed());
    this.#form.element.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) this.change({});
    });
    python.addEventListener("change", () => this.#showStatus());
    addEventListener("hashchange", () => this.#followLink());
    python.start();
    const first = examples.find((example) => example.call === design.call);
    this.#followLink(first?.args ?? {});
    if (first && !design.button && !location.hash) python.rehearse(first);
  }

  /** What the form holds. */
  get values() {
    return this.#form.values;
  }

  /**
   * Set some fields and work the result out, as a click in the result might.
   * @param {Record<string, string>} values
   */
  change(values) {
    this.#form.change(values);
    this.#writeLink();
    this.#update();
  }

  /**
   * The same for a button whose meaning depends on the result, as the next action does. While
   * that is being worked out, the press waits its turn, and does not undo what was typed.
   * @param {string} label
   * @param {(result: any) => Record<string, string> | undefined} changesIn nothing if it lacks that
   */
  press(label, changesIn) {
    const { state } = this.#root.dataset;
    if (state === "stale") this.change({});
    if (state === "stale" || state === "working") this.#presses.push({ label, changesIn });
    else this.#answerPress({ label, changesIn });
    this.#showStatus();
  }

  /** @param {{label: string, changesIn: (result: any) => Record<string, string> | undefined}} press */
  #answerPress({ label, changesIn }) {
    const changes = changesIn(this.#result);
    if (changes) return this.change(changes);
    this.#presses = [];
    this.#complain(new Error(`“${label}” is not on offer after your other changes.`));
  }

  /**
   * Put other text in every field. What the reader had typed can be had back.
   * @param {Record<string, string>} values
   */
  load(values) {
    const keep = this.#setAside(values);
    if (keep) this.#writeLink();
    this.#form.values = values;
    this.#writeLink({ keep });
    this.#update();
  }

  /**
   * The same for some of the fields, which Python is reading from a file.
   * @param {Promise<Record<string, string>>} reading
   */
  async loadWhenRead(reading) {
    this.#enter("working");
    try {
      const read = await reading;
      this.load({ ...this.values, ...read });
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      this.#enter("failed");
      this.#complain(error);
    }
  }

  /**
   * Whether the form holds work of the reader's own, which is now kept.
   * @param {Record<string, string>} next what takes its place
   */
  #setAside(next) {
    const now = canonical(this.values);
    const elsewhere = [{}, next, ...this.#examples.map(({ args }) => args)];
    const isOwn = !elsewhere.some((values) => canonical(values) === now);
    if (isOwn) this.#own = this.values;
    this.#presses = [];
    return isOwn;
  }

  /** @param {{keep?: boolean}} [options] */
  #writeLink(options) {
    if (this.#design.linked !== false) writeLink(this.values, options);
  }

  #toggleFold() {
    this.#fold.ariaExpanded = String(this.#fold.ariaExpanded === "false");
  }

  #layOut() {
    const chips = this.#examples.map(({ chip }) => chip);
    const copy = this.#design.linked !== false && copyButton("Copy link", () => linkTo(this.values));
    this.#fold.ariaExpanded = "false";
    this.#root.classList.add("fw-tool");
    fill(
      this.#root,
      el(
        "div",
        { class: "fw-row fw-tool__examples", role: "group", "aria-label": "Examples" },
        chips,
        this.#restore,
      ),
      this.#fold,
      el(
        "div",
        { class: "fw-tool__input" },
        this.#form.element,
        this.#design.button ? this.#run : null,
        el("div", { class: "fw-row fw-row--apart" }, this.#status, copy),
      ),
      el("div", { class: "fw-tool__result" }, this.#output, this.#sheets, this.#proof),
      this.#waiting,
    );
  }

  /** @param {Record<string, string>} [fallback] for an address that holds no state */
  async #followLink(fallback) {
    let linked, damage;
    try {
      linked = readLink();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      damage = error;
    }
    const values = linked ?? fallback;
    if (values) {
      if (this.#root.dataset.state) this.#setAside(values);
      this.#form.values = values;
      await this.#update();
    }
    if (damage) this.#complain(damage);
  }

  #typed() {
    const waits = Boolean(this.#design.button);
    this.#enter(waits ? "stale" : "working");
    this.#pause = setTimeout(() => {
      this.#writeLink();
      if (!waits) this.#update(true);
    }, TYPING_PAUSE_MS);
  }

  #runOrStop() {
    if (this.#root.dataset.state === "working") this.#enter("stale");
    else this.change({});
  }

  /** @param {boolean} [isTyping] */
  async #update(isTyping) {
    this.#enter("working");
    const { signal } = this.#current;
    const slow = Boolean(this.#design.button);
    const onProgress = (/** @type {unknown} */ words) => (this.#waiting.textContent = `${words}`);
    try {
      // Quick work ends sooner than Python would restart.
      const options = { signal, interrupt: slow, onProgress };
      const result = await python.call(this.#design.call, this.values, options);
      signal.throwIfAborted();
      this.#form.report();
      this.#show(result);
      const press = this.#presses.shift();
      if (press) this.#answerPress(press);
      if (!signal.aborted) this.#enter("current");
    } catch (error) {
      if (signal.aborted) return;
      this.#enter("failed");
      if (!(error instanceof CallError)) throw error;
      if (error.kind !== "unavailable") this.#presses = [];
      this.#complain(error, error.kind === "unavailable" && this.#retry, isTyping);
    }
  }

  /**
   * Say how the result stands to the form. Any work under way is then out of date.
   * @param {"working" | "current" | "stale" | "failed"} state
   */
  #enter(state) {
    clearTimeout(this.#pause);
    this.#current.abort();
    this.#current = new AbortController();
    this.#root.dataset.state = state;
    this.#run.textContent = state === "working" ? "Stop" : (this.#design.button ?? "");
    for (const { args, chip } of this.#examples) {
      chip.ariaPressed = String(canonical(args) === canonical(this.values));
    }
    this.#restore.hidden = [{}, this.values].some((v) => canonical(v) === canonical(this.#own));
    if (state === "stale") this.#presses = [];
    if (state !== "working") for (const settle of this.#onSettled.splice(0)) settle();
  }

  /** The worksheets of the result that answers the form, once there is one. */
  async #worksheets() {
    const isWorking = this.#root.dataset.state === "working";
    if (isWorking) await new Promise((settle) => this.#onSettled.push(() => settle(null)));
    return isWorking && this.#root.dataset.state !== "current" ? [] : this.#result.worksheets;
  }

  /** @param {any} result */
  #show(result) {
    this.#result = result;
    const pressed = this.#output.querySelector(":focus");
    fill(this.#output, this.#design.render(result, this));
    if (pressed) {
      // The keyboard goes on from the button with the same data-key, or else from the first.
      const buttons = [...this.#output.querySelectorAll("button")];
      const same = buttons.find((each) => each.dataset.key === pressed.getAttribute("data-key"));
      (same ?? buttons[0])?.focus({ preventScroll: true });
    }
    fill(this.#sheets, result.worksheets?.length > 0 && worksheetButton(() => this.#worksheets()));
    this.#proof.hidden = !result.command;
    if (result.command) fill(this.#proof, proof(result));
  }

  /**
   * @param {Error} error
   * @param {import("./dom.js").Child} [remedy]
   * @param {boolean} [isTyping]
   */
  #complain(error, remedy, isTyping) {
    this.#fold.ariaExpanded = "true";
    this.#form.report(error, remedy, isTyping);
  }

  #showStatus() {
    this.#status.textContent = STATUS[python.state];
    this.#status.dataset.state = python.state;
    this.#waiting.textContent = waitingText(this.#presses.map(({ label }) => label));
  }
}

/**
 * Build a tool in the page's `<div id="fw-tool">`. If a result has a `command` and a `record`,
 * they are offered as proof; if it has `worksheets`, so is "Make a worksheet".
 * @param {Design} design
 */
export function mountTool(design) {
  return new Tool(/** @type {HTMLElement} */ (document.getElementById("fw-tool")), design);
}
