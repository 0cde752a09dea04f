// A student's answers: kept in this browser, carried away as a file, and read for what to ask next.

import { canonical } from "../../python/client.js";

/**
 * @typedef {object} Answer
 * @property {number} time in milliseconds since 1970
 * @property {Record<string, string>} spot the arguments of `ask` in web/calls/trainer.py
 * @property {string} topic
 * @property {string} token
 * @property {number} loss in big blinds
 * @property {"right" | "close" | "mistake" | "blunder"} verdict
 */

const KEY = "feltwork.trainer";
const FORMAT = 1;
const KIND = "trainer progress";
const MOST_ANSWERS = 10_000;
const MOST_BYTES = 20_000_000;
const VERDICTS = ["right", "close", "mistake", "blunder"];
/** A missed spot returns after this many others, later each time that it is answered well. */
const GAPS = [3, 10, 30];

/** Progress that cannot be read. Its message is fit to show to the reader. */
export class ProgressError extends Error {}

/** @param {Answer} answer */
const isMiss = ({ verdict }) => verdict === "mistake" || verdict === "blunder";

/** @param {any} answer */
const isAnswer = (answer) =>
  answer?.spot?.constructor === Object &&
  [answer.topic, answer.token, answer.spot.cards, ...Object.values(answer.spot)].every(
    (text) => typeof text === "string",
  ) &&
  [answer.time, answer.loss].every((number) => Number.isFinite(number) && number >= 0) &&
  VERDICTS.includes(answer.verdict);

/**
 * @param {string} text
 * @returns {Answer[]}
 */
function parse(text) {
  let data;
  try {
    data = JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    throw new ProgressError("is damaged, or is not the trainer's");
  }
  if (data?.kind !== KIND) throw new ProgressError("is not the trainer's");
  if (data.format > FORMAT) throw new ProgressError("is from a newer version of Feltwork");
  if (!Array.isArray(data.answers) || !data.answers.every(isAnswer)) {
    throw new ProgressError("is damaged");
  }
  return data.answers;
}

export class Progress {
  /** The oldest first. @type {Answer[]} */
  answers = [];
  /** Why the answers last only as long as this page, if they do. */
  warning = "";

  constructor() {
    this.#keep([]);
  }

  get text() {
    const rows = this.answers.map((answer) => JSON.stringify(answer)).join(",\n");
    return `{"format": ${FORMAT}, "kind": "${KIND}", "answers": [\n${rows}\n]}\n`;
  }

  /** @param {Answer} answer */
  add(answer) {
    this.#keep([answer]);
  }

  /**
   * Add the answers of an exported file. Those that are here already count once.
   * @param {File} file
   */
  async merge(file) {
    if (file.size > MOST_BYTES) throw new ProgressError("is too large to be the trainer's");
    this.#keep(parse(await file.text()));
  }

  clear() {
    this.answers = [];
    try {
      localStorage.removeItem(KEY);
    } catch {
      // Blocked storage holds nothing to remove.
    }
    this.#keep([]);
  }

  /** Each missed spot that is not yet learnt, and after how many more answers it is due. */
  get weakSpots() {
    /** @type {Map<string, {answer: Answer, stage: number, wait: number}>} */
    const weak = new Map();
    this.answers.forEach((answer, index) => {
      const key = canonical(answer.spot);
      const stage = isMiss(answer) ? 0 : (weak.get(key)?.stage ?? GAPS.length) + 1;
      const since = this.answers.length - 1 - index;
      if (stage < GAPS.length) weak.set(key, { answer, stage, wait: GAPS[stage] - since });
      else weak.delete(key);
    });
    return [...weak.values()].sort((a, b) => a.wait - b.wait);
  }

  /** @param {string} [topic] by default, all of them */
  tally(topic) {
    const answers = this.answers.filter((answer) => !topic || answer.topic === topic);
    const loss = answers.reduce((sum, answer) => sum + answer.loss, 0);
    return { count: answers.length, misses: answers.filter(isMiss).length, loss };
  }

  /**
   * One at random, and likelier the more often it is missed.
   * @param {string[]} topics
   */
  weakTopic(topics) {
    const tallies = topics.map((topic) => this.tally(topic));
    const weights = tallies.map(({ count, misses }) => (misses + 1) / (count + 3));
    let left = Math.random() * weights.reduce((sum, weight) => sum + weight);
    return topics.find((_, index) => (left -= weights[index]) < 0) ?? topics[0];
  }

  /**
   * Another tab may have stored answers meanwhile. What cannot be read is never written over.
   * @param {Answer[]} added
   */
  #keep(added) {
    this.#include(added);
    try {
      const stored = localStorage.getItem(KEY);
      if (stored) this.#include(parse(stored));
      if (added.length) localStorage.setItem(KEY, this.text);
      this.warning = "";
    } catch (error) {
      const cause =
        error instanceof ProgressError
          ? `The progress stored in this browser ${error.message}`
          : "This browser will not store your progress";
      this.warning = `${cause}, so new answers last only while the page is open. Export them to keep them.`;
    }
  }

  /** @param {Answer[]} answers */
  #include(answers) {
    const all = [...this.answers, ...answers];
    const once = new Map(all.map((answer) => [`${answer.time} ${answer.spot.cards}`, answer]));
    this.answers = [...once.values()].sort((a, b) => a.time - b.time).slice(-MOST_ANSWERS);
  }
}
