// A student's answers in the trainer, read for what to ask next.

import { record } from "../../course/record.js";
import { dayOf, ideaOf, isMiss, spotCalendar } from "../../course/schedule.js";
import { canonical } from "../../python/client.js";

/** @typedef {import("../../course/record.js").Answer} Answer */

/** A missed spot returns as it was after this many others. From the next day the calendar has it. */
const GAP = 3;

export class Progress {
  /** The oldest first. */
  get answers() {
    return record.tables.answers;
  }

  /** @param {Answer} answer */
  add(answer) {
    record.add({ answers: [answer] });
  }

  /** Each spot that was missed today and not put right, and after how many more answers it is due. */
  get weakSpots() {
    /** @type {Map<string, {answer: Answer, wait: number}>} */
    const weak = new Map();
    this.answers.forEach((answer, index) => {
      const [key, since] = [canonical(answer.spot), this.answers.length - 1 - index];
      if (isMiss(answer) && dayOf(answer.time) === dayOf()) weak.set(key, { answer, wait: GAP - since });
      else weak.delete(key);
    });
    return [...weak.values()].sort((a, b) => a.wait - b.wait);
  }

  /** Each spot that was ever missed, with the day of its review and its latest answer. */
  get reviews() {
    const latest = new Map(this.answers.map((answer) => [ideaOf(answer), answer]));
    return spotCalendar(this.answers).map((review) => ({
      ...review,
      answer: /** @type {Answer} */ (latest.get(review.idea)),
    }));
  }

  /** @param {string} [topic] by default, all of them */
  tally(topic) {
    const answers = this.answers.filter((answer) => !topic || answer.topic === topic);
    const loss = answers.reduce((sum, answer) => sum + answer.loss, 0);
    return { count: answers.length, misses: answers.filter(isMiss).length, loss };
  }

  /**
   * In a random order, in which a topic comes sooner the more often it is missed.
   * @param {string[]} topics
   */
  byWeakness(topics) {
    const waits = topics.map((topic) => {
      const { count, misses } = this.tally(topic);
      return { topic, wait: (-Math.log(Math.random()) * (count + 3)) / (misses + 1) };
    });
    return waits.sort((a, b) => a.wait - b.wait).map(({ topic }) => topic);
  }
}
