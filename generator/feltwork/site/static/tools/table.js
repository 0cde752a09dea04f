// The table: a hand from the first fold to the river. web/calls/table.py works out each step.

import { button, keepingFocus } from "../parts/controls.js";
import { Desk } from "../parts/desk.js";
import { el, fill } from "../parts/dom.js";
import { felt } from "../parts/felt.js";
import { handHistory } from "../parts/history.js";
import { writeLink } from "../parts/link.js";
import { canonical, examples, python } from "../python/client.js";
import { card } from "./table/card.js";
import { checkPanel } from "./table/check.js";
import { notes } from "./table/notes.js";
import { openSeat } from "./table/settings.js";
import { Solving } from "./table/solving.js";
import { changed, movedTo, played } from "./table/state.js";
import { toolbar } from "./table/toolbar.js";

/** @typedef {import("./table/state.js").State} State */
/** @typedef {import("../python/client.js").Example} Example */

export class Table {
  #desk = new Desk();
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

  /**
   * Show another state. If Python refuses it, the table stays as it was.
   * @param {State} state
   * @param {{keep?: boolean}} [options] keep the present state for the browser's Back button
   */
  go(state, options) {
    return this.derive("table.show", state, options);
  }

  /**
   * The same for any function that returns a view.
   * @param {string} call
   * @param {Record<string, any>} args
   * @param {{keep?: boolean}} [options]
   */
  derive(call, args, options) {
    this.solving.stop();
    return this.#desk.ask(call, args, (view) => {
      this.view = view;
      writeLink({ ...this.state, ...this.sight }, options);
      this.solving.follow(view, this.sight.tab === "solver");
      this.draw();
      this.#check.refresh();
      this.#desk.news.textContent = `${view.title}. ${view.summary[0] ?? ""}`;
    });
  }

  /** @param {Record<string, string | undefined>} changes an empty value removes its key */
  change(changes) {
    return this.go(changed(this.state, changes));
  }

  /**
   * Take actions, or deal cards, at the decision that is shown.
   * @param {string[]} tokens
   */
  play(...tokens) {
    const { state, lost } = played(this.view, tokens);
    return this.go(state, { keep: lost });
  }

  /** @param {number} at the number of steps to leave before the decision that is shown */
  moveTo(at) {
    return this.go(movedTo(this.state, at));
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
  }

  /** Offered where there is no hand to lose: before the first action, or at another example. */
  #examples() {
    const isShown = (/** @type {Example} */ { result }) =>
      canonical(result.state) === canonical(this.state);
    if (this.state.line && !this.#ready.some(isShown)) return null;
    const chips = this.#ready.slice(1).map((example) => {
      const open = () => {
        this.sight = {};
        this.go(example.args, { keep: true });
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
      handHistory(steps, { at, onStep: (index) => this.moveTo(index) }) ||
        el("p", { class: "fw-note fw-table-hint" }, hint),
    );
  }

  /** Whether the address held a state. */
  #followLink() {
    const linked = this.#desk.linked();
    if (!linked && location.hash) return false;
    const { hand, tab, ...state } = linked ?? this.#ready[0].args;
    this.sight = changed({}, { hand, tab });
    if (linked || this.view !== this.#ready[0].result) this.go(state);
    return Boolean(linked);
  }
}

new Table();
