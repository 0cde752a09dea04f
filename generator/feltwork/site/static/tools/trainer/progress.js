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
  /** Those that storage would not take. @type {Answer[]} */
  #unsaved = [];

  constructor() {
    this.refresh();
  }

  /** Take in what another tab has stored or erased. */
  refresh() {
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
    this.#unsaved = [];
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

  /**
   * Storage has the last word, since another tab may have added to it or erased it. What cannot be
   * read is never written over.
   * @param {Answer[]} added
   */
  #keep(added) {
    this.#unsaved = [...this.#unsaved, ...added];
    this.answers = [];
    this.#include(this.#unsaved);
    try {
      const stored = localStorage.getItem(KEY);
      if (stored) this.#include(parse(stored));
      if (this.#unsaved.length) localStorage.setItem(KEY, this.text);
      this.#unsaved = [];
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
