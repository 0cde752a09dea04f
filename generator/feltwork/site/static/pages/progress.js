// The reader's own page: today's review, his path with what is done, and his record as a file.

import { recordButtons, storageWarning } from "../course/carrying.js";
import { pathMenu } from "../course/onward.js";
import { counted, isFinished, lessonsOn, linkOnPath } from "../course/outline.js";
import { record } from "../course/record.js";
import { Review } from "../course/review.js";
import { continueLink, trainerLink } from "../course/standing.js";
import { keepingFocus } from "../parts/controls.js";
import { el, fill } from "../parts/dom.js";

const root = /** @type {HTMLElement} */ (document.getElementById("fw-progress"));
const review = new Review();
const [path, files] = [el("div"), el("div")];
const news = el("p", { role: "status" });

/** @param {import("../course/outline.js").Lesson} lesson */
function item(lesson) {
  const scores = record.tables.scores.filter((score) => score.lesson === lesson.name);
  const last = scores.at(-1);
  const earlier = scores.length > 1 ? `, after ${scores[0].right} at first` : "";
  return el(
    "li",
    {},
    el("a", { href: linkOnPath(lesson), "data-done": isFinished(lesson) }, lesson.title),
    last && el("span", { class: "fw-note" }, ` ${last.right} of ${last.of} right${earlier}`),
  );
}

/** @param {string} problem */
function carried(problem) {
  news.className = problem ? "fw-problem" : "";
  news.textContent = problem || (record.isEmpty ? "Your progress is erased." : "The file is merged in.");
  draw();
  review.next();
}

function draw() {
  const lessons = lessonsOn();
  const done = lessons.filter(isFinished).length;
  const parts = [...new Set(lessons.map(({ part }) => part))].map((part) =>
    el("section", {}, el("h3", {}, part), el("ul", {}, lessons.filter((each) => each.part === part).map(item))),
  );
  const { attempts, answers } = record.tables;
  const kept =
    `This browser keeps your ${counted(attempts.length, "answer")} in lessons and ${answers.length} in the ` +
    "trainer, and sends them nowhere. Export them to keep a copy, or to go on in another browser.";
  keepingFocus(root, () => {
    fill(
      path,
      el("div", { class: "fw-row" }, pathMenu(), continueLink(), trainerLink()),
      el("p", {}, el("progress", { max: lessons.length, value: done, "aria-label": "Done" }), ` ${done} of ${lessons.length} done`),
      el("div", { class: "fw-parts" }, parts),
    );
    fill(files, el("p", {}, kept), recordButtons(carried));
  });
}

const heading = (/** @type {string} */ words) => el("h2", {}, words);
fill(root, storageWarning(), heading("Review"), review.root, heading("Your path"), path, heading("Your record"), files, news);
record.addEventListener("change", draw);
draw();
review.next();
