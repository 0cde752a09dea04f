// When a missed idea comes back. FSRS works it out afresh from the answers, so no date is stored.

import { canonical } from "../python/client.js";

/**
 * @typedef {{time: number, idea: string, right: boolean}} Outcome
 * @typedef {{idea: string, day: number}} Review
 */

const DAY = 86_400_000;
const LIBRARY = new URL("../fsrs/fsrs.js", import.meta.url).href;
const SETTINGS = { version: "FSRS-6", enableShortTerm: false, maximumInterval: 365 };

/** Null on a site that was built without the library. */
async function load() {
  try {
    await import(LIBRARY);
  } catch {
    return null;
  }
  const { DefaultScheduler, Rating } = /** @type {any} */ (globalThis).FSRS ?? {};
  return Rating ? { scheduler: await DefaultScheduler(SETTINGS), Rating } : null;
}

const fsrs = await load();
export const hasCalendar = Boolean(fsrs);

/**
 * Days since 1970 by the reader's own calendar, so that tomorrow starts at his midnight.
 * @param {number} [time]
 */
export function dayOf(time = Date.now()) {
  const date = new Date(time);
  return Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY;
}

/** @param {number} day */
export function dayWords(day) {
  if (day <= dayOf() + 1) return day <= dayOf() ? "today" : "tomorrow";
  const date = new Date(day * DAY);
  return `on ${date.toLocaleDateString("en-GB", { day: "numeric", month: "long", timeZone: "UTC" })}`;
}

/**
 * The next review of each idea that was ever missed, the soonest first. A day's answers to an idea
 * are one review, which fails if any of them is wrong.
 * @param {Outcome[]} outcomes the oldest first
 * @returns {Review[]}
 */
export function calendar(outcomes) {
  if (!fsrs) return [];
  /** @type {Map<string, Map<number, boolean>>} */
  const missed = new Map();
  for (const { time, idea, right } of outcomes) {
    if (!right && !missed.has(idea)) missed.set(idea, new Map());
    const [days, day] = [missed.get(idea), dayOf(time)];
    days?.set(day, right && (days.get(day) ?? true));
  }
  const { scheduler, Rating } = fsrs;
  const reviews = [...missed].map(([idea, days]) => {
    let [card, last] = [undefined, 0];
    for (const [day, right] of days) {
      const [now, grade] = [new Date(day * DAY), right ? Rating.Good : Rating.Again];
      card = scheduler.review({ card: card ?? scheduler.newCard({ now }), grade, now }).card;
      last = day;
    }
    return { idea, day: Math.max(last + 1, Math.round(/** @type {any} */ (card).dueAt / DAY)) };
  });
  return reviews.sort((a, b) => a.day - b.day);
}

/** @param {Review} review */
export const isDue = ({ day }) => day <= dayOf();

/** @param {import("./record.js").Answer} answer */
export const isMiss = ({ verdict }) => verdict === "mistake" || verdict === "blunder";

/**
 * In the trainer, an idea is a spot with any cards.
 * @param {import("./record.js").Answer} answer
 */
export function ideaOf({ idea, spot: { cards, ...spot } }) {
  return idea ?? canonical(spot);
}

/** @param {import("./record.js").Answer[]} answers */
export const spotCalendar = (answers) =>
  calendar(answers.map((each) => ({ time: each.time, idea: ideaOf(each), right: !isMiss(each) })));

/**
 * Of the ideas that the course still asks.
 * @param {import("./record.js").Attempt[]} attempts
 * @param {{ideas: string[]}[]} lessons
 */
export function lessonCalendar(attempts, lessons) {
  const asked = new Set(lessons.flatMap(({ ideas }) => ideas));
  return calendar(attempts.filter(({ idea, retry }) => !retry && asked.has(idea)));
}
