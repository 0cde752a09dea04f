// What the reader has asked of the table and Python has not yet answered, in the order of asking.

import { button } from "../../parts/controls.js";
import { el } from "../../parts/dom.js";
import { CallError, python } from "../../python/client.js";

/**
 * @typedef {object} Request
 * @property {string} label what the reader is told is waiting
 * @property {() => [string, Record<string, unknown>] | null} call is asked when the request's turn
 *   comes, and so starts from what those before it left. Null if there is nothing to do by then.
 * @property {Record<string, string | undefined>} [sets] keys that the controls show meanwhile
 * @property {"link" | "example"} [opens] another hand, to which earlier requests do not apply
 * @property {boolean} [keep] the state before it, for the browser's Back button
 * @property {(error: CallError) => boolean} [refused] whether it has shown the refusal itself
 */

export class Requests {
  /** The first is under way. @type {(Request & {done: (isMet: boolean) => void})[]} */
  pending = [];
  /** Set while they are being worked through. @type {AbortController | undefined} */
  #running;
  #desk;
  #use;

  /**
   * @param {import("../../parts/desk.js").Desk} desk
   * @param {(view: any, request?: Request) => void} use gets each answer; null if there is none
   */
  constructor(desk, use) {
    this.#desk = desk;
    this.#use = use;
  }

  /**
   * @param {Request} request
   * @returns {Promise<boolean>} whether it was met
   */
  add(request) {
    if (request.opens) this.#drop();
    return new Promise((done) => {
      this.pending.push({ ...request, done });
      this.#resume();
    });
  }

  /** Resolves once all that was asked so far has had its turn. */
  async settled() {
    if (this.pending.length) await this.add({ label: "", call: () => null });
  }

  #drop() {
    this.#running?.abort();
    this.#running = undefined;
    for (const { done } of this.pending.splice(0)) done(false);
  }

  #resume() {
    this.#desk.complain("");
    this.#announce();
    if (!this.#running) this.#work();
  }

  #announce() {
    this.#desk.wait(this.pending.map(({ label }) => label).filter(Boolean));
  }

  async #work() {
    const { signal } = (this.#running = new AbortController());
    while (this.pending.length) {
      const [request] = this.pending;
      const call = request.call();
      const answer = await (call && python.call(...call, { signal, interrupt: false }).catch((e) => e));
      if (signal.aborted) return;
      if (answer instanceof CallError && answer.kind === "unavailable") return this.#stall(answer);
      this.pending.shift();
      this.#announce();
      if (answer instanceof CallError) this.#refuse(request, answer);
      else this.#use(answer, request);
      request.done(!(answer instanceof CallError));
    }
    this.#running = undefined;
  }

  /**
   * @param {Request} request
   * @param {CallError} error
   */
  #refuse(request, error) {
    this.#use(null);
    if (!request.refused?.(error)) this.#desk.complain(`${request.label}: ${error.message}`);
  }

  /**
   * A lost connection refuses nothing: every request waits for the reader's word.
   * @param {CallError} error
   */
  #stall(error) {
    this.#running = undefined;
    this.#desk.root.dataset.state = "failed";
    for (const request of this.pending) request.refused?.(error);
    const giveUp = () => {
      this.#drop();
      this.#resume();
      this.#use(null);
    };
    const remedies = [button("Try again", () => this.#resume()), button("Cancel", giveUp)];
    this.#desk.complain(error.message, el("span", { class: "fw-row" }, remedies));
  }
}
