// One question on a page. Every answer, right or wrong, was worked out when the site was built.

import { el, fill } from "../parts/dom.js";
import { felt } from "../parts/felt.js";
import { explainWords } from "./glossary.js";
import { readNumber } from "./notation.js";
import { record } from "./record.js";

/** @type {Record<string, string>} */
const UNITS = { bb: " bb", chips: " in chips", prize: " in prize money" };

/** @param {string} words as "Raise to 6" */
function tag(words) {
  const kind = /all-in/i.test(words) ? "all-in" : /^(bet|raise|\d-bet)/i.test(words) ? "bet" : "passive";
  return { label: words, kind };
}

/** @param {any} spot from site/teaching/spots.py */
function picture({ seats, actor, board, pot, notes }) {
  const drawn = seats.map((/** @type {any} */ seat) => ({ ...seat, did: seat.did ? tag(seat.did) : null }));
  const nearest = actor || seats.at(-1)?.name;
  return [
    felt({ seats: drawn, board, pot, actor }, { large: true, nearest }),
    notes.length > 0 && el("p", { class: "fw-note" }, notes.join(" · ")),
  ];
}

export class Question {
  /** What the reader has given: see `Attempt` in record.js. @type {string | undefined} */
  given;
  isRight = false;

  /** @param {HTMLFormElement} form from templates/question.html */
  constructor(form) {
    this.form = form;
    this.idea = form.dataset.idea ?? "";
    this.version = form.dataset.version ?? "";
    this.input = form.querySelector("input");
    this.working = /** @type {HTMLDetailsElement} */ (form.querySelector("details"));
    this.status = /** @type {HTMLElement} */ (form.querySelector(".fw-question__mark"));
    /** @type {HTMLElement | null} */
    const spot = form.querySelector("[data-spot]");
    if (spot) fill(spot, picture(JSON.parse(spot.dataset.spot ?? "")));
    this.#title("Show the answer");
    form.dataset.ready = "";
  }

  /** @param {HTMLFormElement} spare which may be dealt again */
  static from(spare) {
    const question = new Question(document.importNode(spare, true));
    explainWords(question.form);
    return question;
  }

  /** Whether the reader has seen the answer, by finding it or by asking. */
  get isSettled() {
    return "settled" in this.form.dataset;
  }

  /**
   * Mark each answer at once, and record it.
   * @param {string} lesson
   * @param {() => void} then
   */
  practise(lesson, then) {
    const answer = (/** @type {string} */ given) => {
      const retry = this.given !== undefined;
      this.mark(given);
      const { idea, version, isRight: right } = this;
      const attempt = { time: Date.now(), lesson, idea, version, given, right, ...(retry && { retry }) };
      record.add({ attempts: [attempt] });
      then();
    };
    this.onAnswer((given) => this.isReadable(given) && answer(given));
    this.working.addEventListener("toggle", () => this.working.open && !this.isSettled && answer(""));
  }

  /** @param {(given: string) => unknown} take */
  onAnswer(take) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      take(this.input?.value ?? event.submitter?.getAttribute("value") ?? "");
    });
  }

  /**
   * If it is not, the reader is told how to write it.
   * @param {string} given
   */
  isReadable(given) {
    if (!this.input || Number.isFinite(this.#number(given))) return true;
    delete this.form.dataset.mark;
    const example = this.#marking.unit === "share" ? "1/4, 25% or 3:1" : "12.5";
    this.status.textContent = `Write a number, such as ${example}.`;
    return false;
  }

  /**
   * Put an answer in its place, unmarked.
   * @param {string} given
   */
  enter(given) {
    if (this.input && given) this.input.value = given;
    for (const button of this.form.querySelectorAll("[aria-pressed]")) {
      button.ariaPressed = String(button.getAttribute("value") === given);
    }
  }

  /**
   * A wrong number may be tried again, unless this is `final`.
   * @param {string} given
   */
  mark(given, final = false) {
    const answer = given ? this.#answerFor(given) : undefined;
    [this.given, this.isRight] = [given, Boolean(answer?.hasAttribute("data-right"))];
    this.enter(given);
    const loss = this.isRight ? 0 : readNumber(answer?.dataset.loss ?? "");
    const verdict = this.isRight ? "Right. " : given ? "Not quite. " : final && "No answer. ";
    fill(
      this.status,
      verdict && el("b", {}, verdict),
      loss > 0 && `That loses ${loss.toFixed(2)}${UNITS[this.#marking.unit] ?? ""}. `,
      answer?.content.cloneNode(true),
      given && !answer && !final && !this.isSettled && "Try again, or show the answer.",
    );
    this.form.dataset.mark = this.isRight ? "right" : "wrong";
    if (this.isRight || !this.input || !given || final) this.#settle();
  }

  #settle() {
    this.form.dataset.settled = "";
    this.working.open = true;
    this.#title("The working");
  }

  /** @param {string} words */
  #title(words) {
    /** @type {HTMLElement} */ (this.working.firstElementChild).textContent = words;
  }

  /** @returns {{unit: string, tolerance: string}} */
  get #marking() {
    return JSON.parse(this.form.dataset.marking ?? "");
  }

  /** @param {string} given */
  #number(given) {
    return readNumber(given, this.#marking.unit === "share");
  }

  /** @param {string} given */
  #answerFor(given) {
    const answers = [...this.form.querySelectorAll("template")];
    if (!this.input) return answers.at(Number(given));
    const within = readNumber(this.#marking.tolerance) + 1e-9;
    return answers.find(({ dataset }) => Math.abs(readNumber(dataset.value ?? "") - this.#number(given)) <= within);
  }
}

/**
 * A page's other versions of an idea.
 * @param {Document} page
 * @param {string} idea
 */
export function spares(page, idea) {
  const { content } = /** @type {HTMLTemplateElement} */ (page.getElementById("fw-spares"));
  return [...content.querySelectorAll("form")].filter(({ dataset }) => dataset.idea === idea);
}

/**
 * The version that the reader has not met, or else that he met longest ago.
 * @param {HTMLFormElement[]} versions
 */
export function freshest(versions) {
  const met = (/** @type {HTMLFormElement} */ { dataset }) =>
    record.tables.attempts.findLastIndex(({ version }) => version === dataset.version);
  return versions.toSorted((a, b) => met(a) - met(b))[0];
}
