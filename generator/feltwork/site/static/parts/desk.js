// What the table and the trainer share: the wait for Python, and its failure.

import { CallError, python } from "../python/client.js";
import { button } from "./controls.js";
import { el, fill } from "./dom.js";
import { LinkError, readLink } from "./link.js";
import { waitingText } from "./tool.js";
import { reveal } from "./waiting.js";

export class Desk {
  root = /** @type {HTMLElement} */ (document.getElementById("fw-tool"));
  problem = el("p", { class: "fw-problem", role: "alert" });
  waiting = el("p", { class: "fw-waiting", "aria-hidden": "true" });
  /** Tells a screen reader what a redraw changed. */
  news = el("p", { class: "fw-hidden", role: "status" });
  #current = new AbortController();
  /** @type {string[]} */
  #labels = [];

  constructor() {
    this.root.classList.add("fw-desk");
    python.addEventListener("change", () => fill(this.waiting, waitingText(this.#labels)));
    python.start();
  }

  /** @param {string[]} labels of what the reader has asked for, and not yet got */
  wait(labels) {
    this.#labels = labels;
    this.root.dataset.state = labels.length ? "working" : "current";
    fill(this.waiting, waitingText(labels));
  }

  /**
   * Call Python, in place of any call that is under way.
   * @param {string} name
   * @param {Record<string, any>} args
   * @param {(result: any) => void} use
   * @returns {Promise<CallError | undefined>} the failure, which is on the page already
   */
  async ask(name, args, use) {
    this.#current.abort();
    const { signal } = (this.#current = new AbortController());
    this.root.dataset.state = "working";
    try {
      const result = await python.call(name, args, { signal, interrupt: false });
      signal.throwIfAborted();
      fill(this.problem);
      this.root.dataset.state = "current";
      use(result);
    } catch (error) {
      if (signal.aborted) return;
      this.root.dataset.state = "failed";
      if (!(error instanceof CallError)) throw error;
      const again = () => this.ask(name, args, use);
      this.complain(error.message, error.kind === "unavailable" && button("Try again", again));
      return error;
    }
  }

  /**
   * @param {string} message empty to take the last one away
   * @param {import("./dom.js").Child} [remedy]
   */
  complain(message, remedy) {
    fill(this.problem, message || null, remedy);
    if (message) reveal(this.problem);
  }

  /** The state in the address, if it holds one. A damaged link gets its message. */
  linked() {
    try {
      return readLink();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.complain(error.message);
      return null;
    }
  }
}
