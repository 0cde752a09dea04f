// The course's lessons and words, and where the reader stands on his path through them.

import { record } from "./record.js";

/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} title
 * @property {string} part
 * @property {string} address
 * @property {string[]} paths
 * @property {boolean} isTest
 * @property {boolean} isHeld until its worksheet's key is published, its page is only a notice
 * @property {string[]} ideas
 *
 * @typedef {{word: string, meaning: string, pattern: string, address: string | null}} Term
 *
 * @typedef {object} Course what site/teaching/course.py wrote
 * @property {Lesson[]} lessons
 * @property {{name: string, title: string}[]} paths
 * @property {Term[]} terms
 * @property {{progress?: string | null, trainer?: string | null}} pages
 */

const TOP = new URL("../../../", import.meta.url);

/** A lesson's questions can be answered even if this cannot be had. @type {Course} */
export const course = await fetch(new URL("../course.json", import.meta.url))
  .then((response) => response.json())
  .catch(() => ({ lessons: [], paths: [], terms: [], pages: {} }));

/** @param {string} address from the top of the site */
export const href = (address) => new URL(address, TOP).href;

export const chosenPath = () => course.paths.find(({ name }) => name === record.tables.paths[0]?.name);

/** @param {string} name empty for every lesson */
export const choosePath = (name) => record.add({ paths: [{ time: Date.now(), name }] });

/** A link may name a path, and so a reader keeps to it even where nothing can be stored. */
export function followLinkedPath() {
  const name = new URLSearchParams(location.hash.slice(1)).get("path");
  if (name === null) return;
  if (name !== chosenPath()?.name && course.paths.some((path) => path.name === name)) choosePath(name);
  // Or a reload would undo a later choice.
  if (!record.warning) history.replaceState(null, "", location.pathname + location.search);
}

/** @param {Lesson} lesson */
export function linkOnPath({ address }, path = chosenPath()) {
  const isCarried = path && (record.warning || path !== chosenPath());
  return href(address) + (isCarried ? `#path=${encodeURIComponent(path.name)}` : "");
}

/** The lessons of a path, or with none chosen, all. */
export const lessonsOn = (path = chosenPath()) =>
  course.lessons.filter(({ paths }) => !path || paths.includes(path.name));

/** @param {{name: string}} lesson */
export const isFinished = ({ name }) => record.tables.finished.some(({ lesson }) => lesson === name);

/**
 * The lessons of the reader's path on each side of this one, which need not be on it.
 * @param {string} name
 */
export function neighbours(name) {
  const place = course.lessons.findIndex((lesson) => lesson.name === name);
  const own = lessonsOn();
  return {
    previous: own.findLast((lesson) => course.lessons.indexOf(lesson) < place),
    next: own.find((lesson) => course.lessons.indexOf(lesson) > place),
  };
}

/** The lesson of the path that was opened last, or if that is done, the next that is not. */
export function lessonToContinue(path = chosenPath()) {
  const own = lessonsOn(path);
  const places = record.tables.opened.map(({ lesson }) => own.findIndex(({ name }) => name === lesson));
  const from = places.findLast((place) => place >= 0) ?? 0;
  return [...own.slice(from), ...own].find((lesson) => !isFinished(lesson) && !lesson.isHeld);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
