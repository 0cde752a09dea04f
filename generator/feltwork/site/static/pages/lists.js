// The home page, and any that lists lessons: what is done is ticked, and the reader may continue.

import { course, href, isFinished, lessonsOn, lessonToContinue, linkOnPath } from "../course/outline.js";
import { record } from "../course/record.js";
import { el, fill } from "../parts/dom.js";

const offers = el("div", { class: "fw-row fw-continue" });

function tickLessons() {
  const done = new Set(course.lessons.filter(isFinished).map(({ address }) => href(address)));
  for (const link of document.querySelectorAll(".fw-pages a, .fw-path li a")) {
    link.toggleAttribute("data-done", done.has(String(link).split("#")[0]));
  }
}

function updatePaths() {
  for (const path of course.paths) {
    const start = document.querySelector(`.fw-path[data-path="${CSS.escape(path.name)}"] .fw-button`);
    const [own, next] = [lessonsOn(path), lessonToContinue(path)];
    const done = own.filter(isFinished).length;
    if (!start || !done) continue;
    start.setAttribute("href", linkOnPath(next ?? own[0], path));
    start.firstChild?.replaceWith(next ? `Continue, ${done} of ${own.length} done` : "All done: read it again");
  }
}

async function offerToContinue() {
  if (record.isEmpty) return fill(offers);
  const { continueLink, reviewLink, trainerLink } = await import("../course/standing.js");
  fill(offers, record.tables.opened.length > 0 && continueLink(), reviewLink(), trainerLink());
}

function draw() {
  tickLessons();
  updatePaths();
  if (offers.isConnected) offerToContinue();
}

if (document.querySelector("script[data-home]")) {
  const place = document.querySelector(".fw-hero__words > p") ?? document.querySelector("article h1");
  place?.after(offers);
}
record.addEventListener("change", draw);
draw();
