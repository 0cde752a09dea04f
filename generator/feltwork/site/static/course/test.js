// A part's test: every question is answered first, and then all are marked together.

import { button, PRIMARY } from "../parts/controls.js";
import { el, fill } from "../parts/dom.js";
import { counted } from "./outline.js";
import { freshest, Question, spares } from "./question.js";
import { record } from "./record.js";

export class Test {
  isMarked = false;
  /** @type {Question[]} */
  #questions = [];
  /** @type {string[]} */
  #given = [];
  #result = el("div", { role: "status" });
  #actions = el("div", { class: "fw-row" });
  #end = el("div", { class: "fw-test" }, this.#result, this.#actions);

  /**
   * @param {string} lesson
   * @param {HTMLFormElement[]} forms
   * @param {() => void} changed
   */
  constructor(lesson, forms, changed) {
    this.lesson = lesson;
    this.changed = changed;
    this.places = forms;
    this.versions = forms.map((form) => [
      /** @type {HTMLFormElement} */ (form.cloneNode(true)),
      ...spares(document, form.dataset.idea ?? ""),
    ]);
    forms.at(-1)?.after(this.#end);
    record.addEventListener("elsewhere", () => this.restore());
  }

  /** Go on from the stored sitting, unless the site's questions have changed since. */
  restore() {
    const sitting = record.tables.sittings.find(({ lesson }) => lesson === this.lesson);
    const stored = this.versions.map((versions, place) =>
      versions.find(({ dataset }) => dataset.version === sitting?.given[place]?.[0]),
    );
    const given = stored.map((form, place) => (form && sitting?.given[place][1]) || "");
    this.#lay(stored.map((form, place) => form ?? this.versions[place][0]), given);
    if (sitting?.marked && stored.every(Boolean)) this.#showMarks();
    this.changed();
  }

  /**
   * @param {HTMLFormElement[]} forms
   * @param {string[]} given
   */
  #lay(forms, given) {
    [this.#questions, this.#given, this.isMarked] = [forms.map(Question.from), given, false];
    this.#questions.forEach((question, place) => {
      const take = (/** @type {string} */ answer) => {
        if (this.isMarked) return;
        this.#given[place] = answer;
        question.status.textContent = "";
        question.enter(answer);
        this.#save();
      };
      question.form.classList.add("fw-question--test");
      question.form.prepend(el("p", { class: "fw-eyebrow" }, `Question ${place + 1} of ${forms.length}`));
      question.enter(given[place]);
      question.onAnswer(take);
      question.input?.addEventListener("input", () => take(question.input?.value ?? ""));
      this.places[place].replaceWith(question.form);
      this.places[place] = question.form;
    });
    delete this.#end.dataset.settled;
    fill(this.#result);
    fill(this.#actions, button("Mark my test", () => this.#handIn(), PRIMARY));
  }

  #save() {
    const given = this.#questions.map(
      ({ version }, place) => /** @type {[string, string]} */ ([version, this.#given[place]]),
    );
    record.add({ sittings: [{ time: Date.now(), lesson: this.lesson, given, marked: this.isMarked }] });
  }

  /** @returns {void} */
  #handIn(withBlanks = false) {
    const given = this.#given.map((answer) => answer.trim());
    const unread = this.#questions.filter((each, place) => given[place] && !each.isReadable(given[place]));
    if (unread.length) return unread[0].input?.focus();
    const blank = this.#questions.filter((_, place) => !given[place]);
    if (blank.length && !withBlanks) {
      fill(this.#result, el("p", {}, `${counted(blank.length, "question")} without an answer: `, this.#links(blank)));
      return this.#offer(button("Mark it anyway", () => this.#handIn(true), PRIMARY));
    }
    const [time, { lesson }] = [Date.now(), this];
    this.#questions.forEach((question, place) => question.mark(given[place], true));
    const attempts = this.#questions.map(({ idea, version, given = "", isRight: right }) => (
      { time, lesson, idea, version, given, right }
    ));
    const right = attempts.filter((attempt) => attempt.right).length;
    record.add({ attempts, scores: [{ time, lesson, right, of: attempts.length }] });
    this.#showMarks();
    this.#save();
    this.changed();
  }

  #showMarks() {
    this.isMarked = true;
    this.#end.dataset.settled = "";
    this.#questions.forEach((question, place) => {
      question.mark(this.#given[place].trim(), true);
      for (const control of question.form.querySelectorAll(".fw-row :is(button, input)")) {
        control.setAttribute("disabled", "");
      }
    });
    const missed = this.#questions.filter(({ isRight }) => !isRight);
    const count = this.#questions.length;
    fill(
      this.#result,
      el("p", { class: "fw-test__score" }, `${count - missed.length} of ${count} right`),
      missed.length > 0 && el("p", {}, "Read the working of ", this.#links(missed), " What you missed will come back for review."),
    );
    this.#offer(button("Take it again", () => this.#again()));
  }

  /** @param {HTMLButtonElement} action which gets the keyboard if the last one had it */
  #offer(action) {
    const hadFocus = this.#actions.contains(document.activeElement);
    fill(this.#actions, action);
    if (hadFocus) action.focus();
  }

  #again() {
    this.#lay(this.versions.map(freshest), this.versions.map(() => ""));
    this.#save();
    this.changed();
    this.#goTo(this.#questions[0]);
  }

  /** @param {Question} question */
  #goTo({ form }) {
    form.tabIndex = -1;
    form.focus({ preventScroll: true });
    form.scrollIntoView();
  }

  /** @param {Question[]} questions */
  #links(questions) {
    return questions.flatMap((question, index) => [
      button(`question ${this.#questions.indexOf(question) + 1}`, () => this.#goTo(question), { class: "fw-plain" }),
      index < questions.length - 1 ? ", " : ".",
    ]);
  }
}
