// A lesson's questions: each is marked at once, and holds back what follows until it is answered.

import { button } from "../parts/controls.js";
import { el } from "../parts/dom.js";
import { freshest, Question, spares } from "./question.js";
import { record } from "./record.js";

/**
 * @param {string} lesson
 * @param {Question[]} questions
 * @param {() => void} changed
 */
export function practise(lesson, questions, changed) {
  const showAll = button("show the whole lesson", () => {
    document.body.classList.remove("fw-holding");
    changed();
  }, { class: "fw-plain" });
  const gate = el("p", { class: "fw-note fw-gate" }, "The lesson goes on when you have answered. Or ", showAll, ".");
  const update = () => {
    const open = questions.find(({ isSettled }) => !isSettled);
    if (open) open.form.append(gate);
    else gate.remove();
    changed();
  };
  const restore = () => {
    for (const question of questions) {
      const own = record.tables.attempts.filter(
        (each) => each.lesson === lesson && each.idea === question.idea && each.version === question.version,
      );
      if (own.at(-1)?.given === question.given) continue;
      for (const { given } of own) question.mark(given);
    }
    update();
  };
  for (const question of questions) {
    question.practise(lesson, update);
    offerAnother(lesson, question);
  }
  record.addEventListener("elsewhere", restore);
  restore();
}

/**
 * It comes under the lesson's own, whose numbers the text goes on to use.
 * @param {string} lesson
 * @param {Question} first
 */
function offerAnother(lesson, first) {
  const versions = spares(document, first.idea);
  if (!versions.length) return;
  const place = el("div", { class: "fw-another" });
  const offer = (/** @type {Question} */ question) =>
    question.form.append(el("p", { class: "fw-question__more" }, button("Another one", deal)));
  function deal() {
    const showing = place.querySelector("form")?.dataset.version;
    const others = versions.filter(({ dataset }) => dataset.version !== showing);
    const question = Question.from(freshest(others.length ? others : versions));
    question.practise(lesson, () => {});
    if (versions.length > 1) offer(question);
    place.replaceChildren(question.form);
    question.form.tabIndex = -1;
    question.form.focus({ preventScroll: true });
    question.form.scrollIntoView({ block: "nearest" });
  }
  offer(first);
  first.form.after(place);
}
