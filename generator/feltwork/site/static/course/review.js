// The missed ideas that are due today, one at a time, each in a version that is new to the reader.

import { button, PRIMARY } from "../parts/controls.js";
import { el, fill } from "../parts/dom.js";
import { counted, course, href } from "./outline.js";
import { freshest, Question, spares } from "./question.js";
import { record } from "./record.js";
import { dayWords, hasCalendar, lessonCalendar } from "./schedule.js";
import { dueIdeas } from "./standing.js";

/**
 * Its lesson has been opened, so the page is there even offline.
 * @param {import("./outline.js").Lesson} lesson
 * @param {string} idea
 */
async function versionsOf({ address }, idea) {
  const response = await fetch(href(address));
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const own = [...page.forms].filter(({ dataset }) => dataset.idea === idea);
  if (!own.length) throw new Error(`${address} no longer asks ${idea}`);
  return [...spares(page, idea), ...own];
}

function nothingDue() {
  if (!hasCalendar) return "This site was built without its calendar, so nothing comes back for review.";
  const coming = lessonCalendar(record.tables.attempts, course.lessons);
  if (!coming.length) return "A question that you miss comes back here on a later day.";
  const next = coming.filter(({ day }) => day === coming[0].day);
  return `Nothing more is due today. Next: ${counted(next.length, "idea")} ${dayWords(next[0].day)}.`;
}

export class Review {
  root = el("div", { class: "fw-review", tabindex: -1 });
  /** Ideas whose lessons could not be fetched. */
  #unreachable = new Set();
  #turn = 0;

  async next() {
    const turn = ++this.#turn;
    const due = dueIdeas().filter(({ idea }) => !this.#unreachable.has(idea));
    const lesson = course.lessons.find(({ ideas }) => ideas.includes(due[0]?.idea));
    if (!lesson) {
      const { size } = this.#unreachable;
      const waiting = `${counted(size, "idea")} must wait until the site can be reached.`;
      return void fill(this.root, el("p", {}, size ? waiting : nothingDue()));
    }
    const versions = await versionsOf(lesson, due[0].idea).catch(() => undefined);
    if (turn !== this.#turn) return;
    if (versions) return this.#ask(Question.from(freshest(versions)), lesson, due.length);
    this.#unreachable.add(due[0].idea);
    await this.next();
  }

  /**
   * @param {Question} question
   * @param {import("./outline.js").Lesson} lesson
   * @param {number} left
   */
  #ask(question, { title, address }, left) {
    const goOn = async () => {
      await this.next();
      this.root.focus();
    };
    question.practise("", () => {});
    question.form.append(
      el(
        "p",
        { class: "fw-question__more fw-row" },
        button(left > 1 ? "Next idea" : "Finish", goOn, PRIMARY),
        el("a", { href: href(address) }, `From: ${title}`),
      ),
    );
    fill(this.root, el("p", {}, `${counted(left, "idea")} to go over today.`), question.form);
  }
}
