// What a returning reader is offered: the lesson to go on with, and the reviews that are due.

import { el } from "../parts/dom.js";
import { counted, course, href, lessonToContinue, linkOnPath } from "./outline.js";
import { record } from "./record.js";
import { isDue, lessonCalendar, spotCalendar } from "./schedule.js";

export const dueIdeas = () => lessonCalendar(record.tables.attempts, course.lessons).filter(isDue);

/**
 * @param {string} address
 * @param {string} label
 */
const link = (address, label, style = "") => el("a", { class: `fw-button ${style}`, href: address }, label);

export function continueLink() {
  const lesson = lessonToContinue();
  const verb = record.tables.opened.length ? "Continue" : "Start";
  return lesson && link(linkOnPath(lesson), `${verb}: ${lesson.title}`, "fw-button--primary");
}

export function reviewLink() {
  const [{ length }, { progress }] = [dueIdeas(), course.pages];
  return length > 0 && progress ? link(href(progress), `Review ${counted(length, "idea")}`) : undefined;
}

export function trainerLink() {
  const [{ length }, { trainer }] = [spotCalendar(record.tables.answers).filter(isDue), course.pages];
  return length > 0 && trainer ? link(href(trainer), `Replay ${counted(length, "missed spot")}`) : undefined;
}
