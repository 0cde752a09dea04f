// The leaks tool: it takes a student's files, and shows his report as it grows.
// web/calls/leaks.py reads the files and works out every figure.

import { button, keepingFocus, PRIMARY } from "../parts/controls.js";
import { el, fill } from "../parts/dom.js";
import { encoded } from "../parts/upload.js";
import { reveal } from "../parts/waiting.js";
import { CallError, examples, python } from "../python/client.js";
import { DecisionList } from "./leaks/decisions.js";
import { dropZone } from "./leaks/files.js";
import { report } from "./leaks/report.js";

/** How many pots are graded after the flop before the report is drawn again. */
const BATCH = 10;

/**
 * The arguments of `show`.
 * @typedef {object} Asked
 * @property {{name: string, content: string}[]} files
 * @property {string[]} heroes
 * @property {boolean} names
 * @property {number} flops
 */

export class Leaks {
  /** What `show` returned for `asked`. */
  view = examples[0].result;
  /** @type {Asked} */
  asked = { files: [], heroes: [], names: false, flops: 0 };
  list = new DecisionList();
  #root = /** @type {HTMLElement} */ (document.getElementById("fw-tool"));
  #current = new AbortController();
  #meter = el("progress", { max: 1, "aria-label": "Progress" });
  #doing = el("span", { role: "status" });
  #work = el("div", { class: "fw-leaks__work", hidden: true });
  #problem = el("p", { class: "fw-problem", role: "alert" });
  #report = el("div", { class: "fw-leaks__report" });
  #names = el("input", { type: "checkbox", onchange: () => this.#rename() });
  #player = el("input", { type: "text", id: "fw-player", onchange: () => this.#choosePlayer() });
  /** The last that were dropped, though they may have been refused. @type {Asked["files"]} */
  #files = [];

  constructor() {
    const options = el(
      "div",
      { class: "fw-leaks__options" },
      el("label", {}, this.#names, " Keep the players’ names"),
      el(
        "div",
        { class: "fw-field" },
        el("label", { for: "fw-player" }, "Player, if the files mark none"),
        this.#player,
      ),
    );
    const stop = button("Stop", () => this.#settle("current"));
    fill(this.#work, this.#meter, this.#doing, stop);
    this.#root.classList.add("fw-leaks");
    const zone = dropZone((files) => this.#open(files), options);
    fill(this.#root, zone, this.#problem, this.#work, this.#report);
    this.#root.dataset.state = "current";
    this.#draw();
    python.start();
  }

  /** @param {Promise<{name: string, file: File}[]>} dropped */
  async #open(dropped) {
    const signal = this.#begin("Opening the files…");
    try {
      const files = await encoded(await dropped);
      if (signal.aborted) return;
      this.#files = files;
      await this.#read();
    } catch (error) {
      this.#fail(error, signal);
    }
  }

  #choosePlayer() {
    if (this.#files.length) this.#read();
  }

  #rename() {
    const isWorking = this.#root.dataset.state === "working";
    if (this.#files.length && (isWorking || this.#files !== this.asked.files)) this.#read();
    else this.#ask({ ...this.asked, names: this.#names.checked }, this.asked.flops);
  }

  #read() {
    const player = this.#player.value.trim();
    return this.chooseHeroes(player ? [player] : [], this.#files);
  }

  /** @param {string[]} heroes names or numbers */
  chooseHeroes(heroes, files = this.asked.files) {
    return this.#ask({ files, heroes, names: this.#names.checked, flops: 0 }, BATCH);
  }

  /** @param {number} more pots to grade after the flop */
  gradeMore(more) {
    const { graded } = this.view.flops;
    this.#ask({ ...this.asked, flops: graded + Math.min(more, BATCH) }, graded + more);
  }

  /**
   * Show a report, and again after each further batch of pots.
   * @param {Asked} asked
   * @param {number} most the pots to have graded in the end
   */
  async #ask(asked, most) {
    const signal = this.#begin(python.state === "loading" ? "Loading Python…" : "Working…");
    try {
      const view = await python.call("leaks.show", asked, { signal, onProgress: this.#tell });
      if (asked.files !== this.asked.files) this.list.reset();
      [this.view, this.asked] = [view, asked];
      this.#draw();
      const flops = Math.min(asked.flops + BATCH, most);
      if (view.flops.waiting && flops > asked.flops) await this.#ask({ ...asked, flops }, most);
      else this.#settle("current");
    } catch (error) {
      this.#fail(error, signal);
    }
  }

  /**
   * The worksheets of a leak. Grading stops, since it could renumber the leaks.
   * @param {number} leak
   * @returns {Promise<import("../parts/worksheet.js").Offer[]>}
   */
  async worksheets(leak) {
    const signal = this.#begin("Choosing fresh hands…");
    try {
      const offers = await python.call("leaks.worksheet", { ...this.asked, leak }, { signal });
      this.#settle("current");
      return offers;
    } catch (error) {
      this.#fail(error, signal);
      return [];
    }
  }

  #tell = (/** @type {{share: number, words: string}} */ { share, words }) => {
    this.#meter.value = share;
    this.#doing.textContent = words;
  };

  /** @param {string} words */
  #begin(words) {
    this.#settle("working");
    this.#meter.removeAttribute("value");
    this.#doing.textContent = words;
    fill(this.#problem);
    return this.#current.signal;
  }

  /** @param {"working" | "current" | "failed"} state any work under way is given up */
  #settle(state) {
    this.#current.abort();
    this.#current = new AbortController();
    this.#root.dataset.state = state;
    this.#work.hidden = state !== "working";
  }

  /** @param {unknown} error @param {AbortSignal} signal */
  #fail(error, signal) {
    if (signal.aborted) return;
    this.#settle("failed");
    if (!(error instanceof CallError)) throw error;
    fill(this.#problem, error.field === "hero" ? `Player: ${error.cause}.` : error.message);
    reveal(this.#problem);
  }

  #draw() {
    const print = button("Print the report", () => window.print(), PRIMARY);
    keepingFocus(this.#report, () => fill(this.#report, report(this, print)));
  }
}

new Leaks();
