// A lesson's page: its questions or its test, its glossary words, and the way on.

import { storageWarning } from "../course/carrying.js";
import { explainWords } from "../course/glossary.js";
import { onward } from "../course/onward.js";
import { course, followLinkedPath, isFinished } from "../course/outline.js";
import { practise } from "../course/practice.js";
import { Question } from "../course/question.js";
import { record } from "../course/record.js";
import { Test } from "../course/test.js";

const marker = /** @type {HTMLElement} */ (document.getElementById("fw-spares"));
const text = /** @type {HTMLElement} */ (marker.parentElement);
const name = marker.dataset.lesson ?? "";
const forms = [...text.querySelectorAll("form")].filter((form) => form.matches(".fw-question"));
const listed = course.lessons.find((lesson) => lesson.name === name);
const isTest = forms.length > 0 && listed?.isTest;

/** A heading that is held back may tell an answer, too. */
function hideHeldHeadings() {
  for (const link of document.querySelectorAll(".md-nav--secondary a")) {
    const heading = document.getElementById(decodeURIComponent(new URL(String(link)).hash.slice(1)));
    link.parentElement?.toggleAttribute("hidden", heading?.offsetParent === null);
  }
}

/** Whoever follows a link to a heading, as from a search, has asked to read it. */
function showLinkedHeading() {
  const heading = text.querySelector(":target");
  if (!(heading instanceof HTMLElement) || heading.offsetParent) return;
  document.body.classList.remove("fw-holding");
  heading.scrollIntoView();
  hideHeldHeadings();
}

function finish() {
  if (!isFinished({ name })) record.add({ finished: [{ time: Date.now(), lesson: name }] });
}

/** @param {boolean} isDone */
function changed(isDone) {
  if (isDone) finish();
  hideHeldHeadings();
}

record.add({ opened: [{ time: Date.now(), lesson: name }] });
followLinkedPath();
const warning = storageWarning();
warning.classList.add("fw-problem--pinned");
text.prepend(warning);
const end = onward(name);
(text.querySelector("#print-and-practise") ?? marker).before(end);
if (isTest) {
  document.body.classList.add("fw-testing");
  const test = new Test(name, forms, () => changed(test.isMarked));
  explainWords(text);
  test.restore();
} else {
  const questions = forms.map((form) => new Question(form));
  explainWords(text);
  practise(name, questions, () => changed(forms.length > 0 && questions.every(({ isSettled }) => isSettled)));
}
if (!forms.length && !listed?.isHeld) {
  end.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && finish());
}
showLinkedHeading();
addEventListener("hashchange", () => {
  followLinkedPath();
  showLinkedHeading();
});
