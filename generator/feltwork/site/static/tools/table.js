// The table: a hand from the first fold to the river. web/calls/table.py works out each step.

import { button, keepingFocus } from "../parts/controls.js";
import { Desk } from "../parts/desk.js";
import { el, fill } from "../parts/dom.js";
import { felt } from "../parts/felt.js";
import { handHistory } from "../parts/history.js";
import { writeLink } from "../parts/link.js";
import { veil } from "../parts/waiting.js";
import { canonical, examples, python } from "../python/client.js";
import { card } from "./table/card.js";
import { checkPanel } from "./table/check.js";
import { notes } from "./table/notes.js";
import { Requests } from "./table/requests.js";
import { openSeat } from "./table/settings.js";
import { Solving } from "./table/solving.js";
import { changed } from "./table/state.js";
import { toolbar } from "./table/toolbar.js";

/** @typedef {import("./table/state.js").State} State */
/** @typedef {import("./table/requests.js").Request} Request */
/** @typedef {import("../python/client.js").Example} Example */

export class Table {
  #desk = new Desk();
  #requests = new Requests(this.#desk, (view, request) => this.#show(view, request));
  #bar = el("div", { class: "fw-desk__bar" });
  #body = el("div", { class: "fw-desk__body" });
  #check = checkPanel(() => this.state);
  /** The hands that the page holds ready. The first is a fresh deal. */
  #ready = examples.filter(({ call }) => call === "table.show");
  solving = new Solving(() => this.draw());
  /** What `show` in web/calls/table.py returned. */
  view = this.#ready[0].result;
  /** What the reader is looking at. It is in the link, but changes no figure. @type {State} */
  sight = {};
  /** The action that a click on the grid paints, "" for the eraser. @type {string | undefined} */
  brush;
  /** The box for a size outlives a redraw, with what is wrong in it. */
  size = { text: "", problem: "" };

  constructor() {
    const { root, problem, waiting, news } = this.#desk;
    fill(root, this.#bar, problem, this.#body, this.#check.element, waiting, news);
    root.dataset.state = "current";
    this.draw();
    addEventListener("hashchange", () => this.#followLink());
    if (!this.#followLink()) python.rehearse(this.#ready[0]);
  }

  /** @returns {State} */
  get state() {
    return this.view.state;
  }

  /** The state with the settings that are on their way, for the controls to show. */
  get chosen() {
    return this.#requests.pending.reduce(
      (state, { sets = {}, opens }) => changed(opens ? {} : state, sets),
      this.state,
    );
  }

  get isWaiting() {
    return this.#requests.pending.length > 0;
  }

  /** Resolves once the view answers all that the reader has asked. */
  settled() {
    return this.#requests.settled();
  }

  /**
   * Ask for another view, after whatever was asked before. If Python refuses, the table stays.
   * @param {Request} request
   */
  request(request) {
    this.solving.stop();
    const isMet = this.#requests.add(request);
    if (request.opens) this.draw();
    else keepingFocus(this.#bar, () => fill(this.#bar, toolbar(this)));
    return isMet;
  }

  /**
   * Call a function that takes the state, as it will be by then, and returns a view.
   * @param {string} label
   * @param {string} name
   * @param {Record<string, unknown>} [args]
   * @param {Partial<Request>} [options]
   */
  derive(label, name, args, options) {
    return this.request({ label, call: () => [name, { state: this.state, ...args }], ...options });
  }

  /**
   * @param {string} label
   * @param {Record<string, string | undefined>} sets an empty value removes its key
   * @param {Partial<Request>} [options]
   */
  change(label, sets, options) {
    const state = () => changed(this.state, sets);
    return this.request({ label, sets, call: () => ["table.show", state()], ...options });
  }

  /**
   * Take actions, or deal cards. Presses add up, but a double click makes no bet or deal twice.
   * @param {string} label
   * @param {string[]} tokens
   */
  play(label, tokens) {
    const isRepeat = this.#requests.pending.at(-1)?.label === label;
    return this.derive(label, "table.play", { tokens }, { refused: () => isRepeat });
  }

  /** @param {number} steps back, if negative */
  move(steps) {
    const state = () => ({ ...this.state, at: String(Math.max(this.view.at + steps, 0)) });
    const label = steps < 0 ? "Back" : "Forward";
    return this.request({ label, call: () => ["table.show", state()] });
  }

  /**
   * @param {any} view null where a request has changed nothing
   * @param {Request} [request]
   */
  #show(view, request) {
    if (!view) return this.draw();
    const isCut = !(view.state.line ?? "").startsWith(this.state.line ?? "");
    if (this.size.problem) this.size = { text: "", problem: "" };
    this.view = view;
    const keep = request?.opens !== "link" && (request?.keep || isCut);
    writeLink({ ...this.state, ...this.sight }, { keep });
    this.solving.follow(view, this.sight.tab === "solver" && !this.isWaiting);
    this.draw();
    this.#check.refresh();
    this.#desk.news.textContent = `${view.title}. ${view.summary[0] ?? ""}`;
  }

  /** @param {State} changes to `sight` */
  look(changes) {
    this.sight = changed(this.sight, changes);
    writeLink({ ...this.state, ...this.sight });
    if (!("tab" in changes)) return;
    if (changes.tab === "solver") this.solving.follow(this.view, true);
    this.draw();
  }

  draw() {
    keepingFocus(this.#desk.root, () => {
      fill(this.#bar, toolbar(this));
      const words = el("div", { class: "fw-desk__notes" }, notes(this.view), this.#examples());
      fill(this.#body, this.#felt(), this.#story(), card(this), words);
    });
    const isOpening = this.#requests.pending.some(({ opens }) => opens === "link");
    veil(this.#body, isOpening ? "Opening the hand in this link…" : null);
  }

  /** Offered where there is no hand to lose: before the first action, or at another example. */
  #examples() {
    const isShown = (/** @type {Example} */ { result }) =>
      canonical(result.state) === canonical(this.state);
    if (this.state.line && !this.#ready.some(isShown)) return null;
    const chips = this.#ready.slice(1).map((example) => {
      const open = () => {
        this.sight = {};
        this.#open(example.label, example.args, "example");
      };
      const pressed = String(isShown(example));
      return button(example.label, open, { class: "fw-chip", "aria-pressed": pressed });
    });
    const group = { class: "fw-row fw-table-examples", role: "group", "aria-label": "Examples" };
    return el("div", group, el("b", {}, "Examples"), chips);
  }

  #felt() {
    const onSeat = (/** @type {string} */ name) => openSeat(this, name);
    return el("div", { class: "fw-desk__felt" }, felt(this.view.felt, { large: true, onSeat }));
  }

  #story() {
    const { steps, at } = this.view;
    const hint = "You act for every seat. Choose a seat to make its player tight or loose.";
    return el(
      "div",
      { class: "fw-desk__story" },
      handHistory(steps, { at, onStep: (step) => this.change("A step", { at: `${step}` }) }) ||
        el("p", { class: "fw-note fw-table-hint" }, hint),
    );
  }

  /**
   * @param {string} label
   * @param {State} state
   * @param {Request["opens"]} opens
   */
  #open(label, state, opens) {
    this.request({ label, opens, keep: true, sets: state, call: () => ["table.show", state] });
  }

  /** Whether the address held a state. */
  #followLink() {
    const linked = this.#desk.linked();
    if (!linked && location.hash) return false;
    const { hand, tab, ...state } = linked ?? this.#ready[0].args;
    this.sight = changed({}, { hand, tab });
    if (linked || this.view !== this.#ready[0].result) this.#open("The link", state, "link");
    return Boolean(linked);
  }
}

new Table();
