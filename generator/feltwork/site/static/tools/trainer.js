// The trainer: it deals a spot, marks the answer, and brings missed spots back.
// feltwork/study/ deals and marks.

import { record } from "../course/record.js";
import { ideaOf, isDue } from "../course/schedule.js";
import { button, keepingFocus, menu } from "../parts/controls.js";
import { Desk } from "../parts/desk.js";
import { el, fill } from "../parts/dom.js";
import { felt } from "../parts/felt.js";
import { handHistory } from "../parts/history.js";
import { linkTo } from "../parts/link.js";
import { copyButton } from "../parts/proof.js";
import { namedTable, stackChoices, tableChoices } from "../parts/tables.js";
import { veil } from "../parts/waiting.js";
import { canonical, examples, python } from "../python/client.js";
import { Progress } from "./trainer/progress.js";
import { questionCard, verdictWords } from "./trainer/question.js";
import { recordPanel } from "./trainer/record.js";

/** @typedef {import("./trainer/progress.js").Answer} Answer */

/** A spot that came back and was skipped waits for this many more answers. */
const SKIPPED_FOR = 3;

/**
 * The call that deals a spot afresh. One that a link has changed further can only be asked again.
 * @param {Record<string, string>} spot
 * @param {number} seed
 * @returns {[string, Record<string, any>]}
 */
function withOtherCards(spot, seed) {
  const { table, players, stack, line, cards, ...changed } = spot;
  if (Object.keys(changed).length) return ["trainer.ask", spot];
  // No lines at all would mean any line, and a space is the start of a hand.
  return ["trainer.deal", { table, players, stack, lines: line || " ", seed }];
}

export class Trainer {
  desk = new Desk();
  progress = new Progress();
  /** What `ask` in web/calls/trainer.py returned. */
  view = examples[0].result;
  /** The token of the answer, once it is given. @type {string | undefined} */
  chosen;
  isRepeat = false;
  /** The missed idea that the spot was dealt for, if any. @type {string | undefined} */
  #idea;
  /** What to deal. An empty topic, stack or lines mean any. @type {Record<string, string>} */
  #wanted = { topic: "", table: "", players: "", stack: "", lines: "" };
  /** Stored spots that Python has refused, as it may after the library changes. */
  #refused = new Set();
  /** For each skipped spot, the number of answers at which it may return. @type {Map<string, number>} */
  #skipped = new Map();
  /** Whether the spot on the page is about to be replaced. */
  #isDealing = false;
  #bar = el("div", { class: "fw-desk__bar" });
  #body = el("div", { class: "fw-desk__body" });

  constructor() {
    const { root, problem, waiting, news } = this.desk;
    fill(root, this.#bar, problem, this.#body, waiting, news);
    root.dataset.state = "current";
    this.draw();
    addEventListener("hashchange", () => this.#followLink());
    addEventListener("keydown", (event) => this.#pressed(event));
    record.addEventListener("elsewhere", () => this.draw());
    if (location.hash.includes("=")) this.#followLink();
    // The page's own spot is for a first visit.
    else if (this.progress.answers.length) this.next();
    else python.rehearse(examples[0]);
  }

  /** @param {string} token */
  answer(token) {
    if (this.#isDealing) return;
    const { spot, topic, marks } = this.view;
    const { loss, verdict } = marks[token];
    this.chosen = token;
    this.progress.add({ time: Date.now(), spot, topic, token, loss, verdict, idea: this.#idea });
    // The browser gives this back with the page, after Back or a reload.
    history.replaceState({ answered: token }, "", this.#link());
    this.draw();
    this.desk.news.textContent = verdictWords(this).join(". ");
    this.#body.querySelector(".fw-verdict")?.scrollIntoView({ block: "nearest" });
  }

  /** A missed spot that is due, or else a new one. */
  async next() {
    const due = this.progress.weakSpots.find(({ answer, wait }) => wait <= 0 && this.#suits(answer));
    if (due) {
      const error = await this.#show("trainer.ask", due.answer.spot);
      if (error?.kind !== "input") return;
      this.#refused.add(canonical(due.answer.spot));
    }
    const seed = Math.floor(Math.random() * 2 ** 31);
    const review = this.progress.reviews.find((each) => isDue(each) && this.#suits(each.answer));
    if (review) {
      const error = await this.#show(...withOtherCards(review.answer.spot, seed), undefined, review.idea);
      if (error?.kind !== "input") return;
      this.#refused.add(review.idea);
    }
    const topics = this.progress.byWeakness(this.view.topics.map(([topic]) => topic));
    await this.#show("trainer.deal", { ...this.#wanted, due: topics, seed });
  }

  #skip() {
    const key = this.#idea ?? canonical(this.view.spot);
    if (!this.#isDealing) this.#skipped.set(key, this.progress.answers.length + SKIPPED_FOR);
    this.next();
  }

  draw() {
    const { felt: table, seat, spot, steps } = this.view;
    const seats = table.seats.map((/** @type {any} */ each) =>
      each.name === seat ? { ...each, cards: spot.cards } : each,
    );
    const scene = felt({ ...table, seats }, { large: true, nearest: seat });
    keepingFocus(this.desk.root, () => {
      fill(this.#bar, this.#toolbar());
      fill(
        this.#body,
        el("div", { class: "fw-desk__felt" }, scene),
        el("div", { class: "fw-desk__story" }, handHistory(steps)),
        questionCard(this),
        recordPanel(this),
      );
    });
    // A marked answer may stay meanwhile: nothing in it can be lost.
    if (!this.#isDealing || this.chosen) return;
    for (const part of this.#body.querySelectorAll(":scope > :not(.fw-desk__notes)")) {
      veil(/** @type {HTMLElement} */ (part), part.matches("section") ? "Dealing your spot…" : "");
    }
  }

  /** @param {Answer} answer */
  #suits(answer) {
    const { spot, topic } = answer;
    const wanted = this.#wanted;
    const isWanted =
      namedTable(this.view.tables, spot) === this.#table &&
      [topic, ""].includes(wanted.topic) &&
      [spot.stack, ""].includes(wanted.stack) &&
      (!wanted.lines || wanted.lines.split(",").includes(spot.line ?? ""));
    const isPutOff = (/** @type {string} */ key) =>
      this.#refused.has(key) || this.progress.answers.length < (this.#skipped.get(key) ?? 0);
    return isWanted && ![canonical(spot), ideaOf(answer)].some(isPutOff);
  }

  /**
   * @param {string} call
   * @param {Record<string, any>} args
   * @param {string} [answered] the token of the answer, if it has been given
   * @param {string} [idea] the missed one, if this is its review
   */
  async #show(call, args, answered, idea) {
    this.#isDealing = true;
    this.draw();
    const error = await this.desk.ask(call, args, (view) => {
      const key = canonical(view.spot);
      const chosen = answered && answered in view.marks ? answered : undefined;
      [this.view, this.chosen, this.#isDealing] = [view, chosen, false];
      const isMissed = this.progress.weakSpots.some(({ answer }) => canonical(answer.spot) === key);
      [this.isRepeat, this.#idea] = [(isMissed || Boolean(idea)) && !chosen, idea];
      history.replaceState({ answered: chosen }, "", this.#link());
      this.draw();
      this.desk.news.textContent = `You are ${view.seat} with ${view.class}. ${view.facing}.`;
      this.#body.querySelector(".fw-felt")?.scrollIntoView({ block: "nearest" });
    });
    if (error) {
      this.#isDealing = false;
      this.draw();
    }
    return error;
  }

  get #table() {
    return namedTable(this.view.tables, this.#wanted);
  }

  #link() {
    const { topic, lines } = this.#wanted;
    return linkTo({ ...this.view.spot, ...(topic && { topic }), ...(lines && { lines }) });
  }

  #toolbar() {
    /** @param {string} label @param {string} key @param {[string, string][]} choices */
    const choice = (label, key, choices) =>
      menu(label, choices, this.#wanted[key], (value) => {
        Object.assign(this.#wanted, { [key]: value, lines: "" });
        this.next();
      });
    const moveTo = (/** @type {string} */ table) => {
      Object.assign(this.#wanted, { table, players: "", lines: "" });
      if (!this.#table?.stacks.includes(this.#wanted.stack)) this.#wanted.stack = "";
      this.next();
    };
    const ownLeak = choice("Topic", "lines", [[this.#wanted.lines, "Your leak"], ["", "Every topic"]]);
    const stacks = stackChoices(this.#table, this.#wanted.stack);
    const link = () => (this.#isDealing ? location.href : this.#link());
    return [
      el(
        "div",
        { class: "fw-row" },
        this.#wanted.lines ? ownLeak : choice("Topic", "topic", [["", "Every topic"], ...this.view.topics]),
        menu("Table", tableChoices(this.view.tables), this.#table?.id ?? "", moveTo),
        choice("Stack", "stack", [["", "Any stack"], ...stacks]),
      ),
      el("div", { class: "fw-row" }, copyButton("Copy link", link), button("Skip", () => this.#skip())),
    ];
  }

  /** @param {KeyboardEvent} event */
  #pressed({ key, target, altKey, ctrlKey, metaKey }) {
    const option = /^[1-9]$/.test(key) && this.view.options[Number(key) - 1];
    const isTyping = target instanceof Element && target.matches("input, select, textarea");
    if (!option || this.chosen || isTyping || altKey || ctrlKey || metaKey) return;
    this.answer(option.token);
    /** @type {HTMLElement | null} */ (this.#body.querySelector("[data-first]"))?.focus();
  }

  /**
   * A reader who comes back to the spot that he has just answered sees its mark again.
   * @param {Record<string, string>} spot
   */
  #answerGiven(spot) {
    const last = this.progress.answers.at(-1);
    const isLast = last && canonical(last.spot) === canonical(spot);
    return history.state?.answered ?? (isLast ? last.token : undefined);
  }

  /** A link names one spot, with its `cards`, or else what to deal. */
  #followLink() {
    const linked = this.desk.linked();
    if (!linked) return;
    const { topic = "", lines = "", ...spot } = linked;
    const { table = "", players = "", stack = "" } = spot;
    this.#wanted = { topic, table, players, lines, stack: spot.cards && !lines ? "" : stack };
    if (spot.cards) this.#show("trainer.ask", spot, this.#answerGiven(spot));
    else this.next();
  }
}

new Trainer();
