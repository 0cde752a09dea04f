// All that a reader has done, in lessons and in the trainer: kept in this browser, or in a file.

/**
 * Every `time` is in milliseconds since 1970. A `lesson` is its path under content/, less ".md".
 * @typedef {object} Answer one in the trainer
 * @property {number} time
 * @property {Record<string, string>} spot the arguments of `ask` in web/calls/trainer.py
 * @property {string} topic
 * @property {string} token
 * @property {number} loss in big blinds
 * @property {"right" | "close" | "mistake" | "blunder"} verdict
 * @property {string} [idea] the missed one, if it was dealt for that
 *
 * @typedef {object} Attempt at a question of a lesson
 * @property {number} time
 * @property {string} lesson empty in a review
 * @property {string} idea
 * @property {string} version
 * @property {string} given a number as typed, a choice's place, or nothing if the reader gave up
 * @property {boolean} right
 * @property {boolean} [retry] made after the mark was seen
 *
 * @typedef {object} Sitting the latest of a lesson's test
 * @property {number} time
 * @property {string} lesson
 * @property {[string, string][]} given the version of each question, and its answer so far
 * @property {boolean} marked
 *
 * @typedef {object} Tables each with its oldest row first
 * @property {Answer[]} answers
 * @property {Attempt[]} attempts
 * @property {Sitting[]} sittings
 * @property {{time: number, lesson: string, right: number, of: number}[]} scores
 * @property {{time: number, lesson: string}[]} opened
 * @property {{time: number, lesson: string}[]} finished
 * @property {{time: number, name: string}[]} paths
 */

// Several courses may share a host, and with it the browser's storage.
const KEY = `feltwork.progress ${new URL("../../../", import.meta.url).pathname}`;
/** Format 1 had the trainer's answers alone, under this key. It is read until ours is written. */
const TRAINER_KEY = "feltwork.trainer";
const FORMAT = 2;
const KINDS = ["trainer progress", "progress"];
const MOST_ROWS = 10_000;
const MOST_BYTES = 20_000_000;
const LAST_TIME = Date.UTC(3000, 0);

/** @param {unknown[]} values */
const areTexts = (...values) => values.every((value) => typeof value === "string");
/** @param {any[]} values */
const areAmounts = (...values) => values.every((value) => Number.isFinite(value) && value >= 0);
const ONE_FOR_A_LESSON = {
  isRow: (/** @type {any} */ row) => areTexts(row.lesson),
  key: (/** @type {any} */ row) => row.lesson,
};

/**
 * Of two rows with one key, the later is kept. So records merge alike in any order.
 * @type {Record<keyof Tables, {isRow: (row: any) => boolean, key: (row: any) => string}>}
 */
const TABLES = {
  answers: {
    isRow: ({ spot, topic, token, loss, verdict, idea = "" }) =>
      spot?.constructor === Object &&
      areTexts(topic, token, idea, spot.cards, ...Object.values(spot)) &&
      areAmounts(loss) &&
      ["right", "close", "mistake", "blunder"].includes(verdict),
    key: ({ time, spot }) => `${time} ${spot.cards}`,
  },
  attempts: {
    isRow: (row) =>
      areTexts(row.lesson, row.idea, row.version, row.given) && typeof row.right === "boolean",
    key: ({ time, idea, version, given }) => `${time} ${idea} ${version} ${given}`,
  },
  sittings: {
    ...ONE_FOR_A_LESSON,
    isRow: ({ lesson, given }) =>
      areTexts(lesson) &&
      Array.isArray(given) &&
      given.every((pair) => Array.isArray(pair) && areTexts(pair[0], pair[1])),
  },
  scores: {
    isRow: (row) => areTexts(row.lesson) && areAmounts(row.right, row.of),
    key: ({ time, lesson }) => `${time} ${lesson}`,
  },
  opened: ONE_FOR_A_LESSON,
  finished: ONE_FOR_A_LESSON,
  paths: { isRow: (row) => areTexts(row.name), key: () => "" },
};
const NAMES = /** @type {(keyof Tables)[]} */ (Object.keys(TABLES));

/** Progress that cannot be read. Its message is fit to show to the reader. */
export class ProgressError extends Error {}

/**
 * @param {Partial<Tables>[]} records
 * @returns {Tables}
 */
function merged(...records) {
  const tables = NAMES.map((name) => {
    const rows = records.flatMap((each) => /** @type {{time: number}[]} */ (each[name] ?? []));
    const byTime = (/** @type {typeof rows} */ some) => some.sort((a, b) => a.time - b.time);
    const once = new Map(byTime(rows).map((row) => [TABLES[name].key(row), row]));
    return [name, byTime([...once.values()]).slice(-MOST_ROWS)];
  });
  return Object.fromEntries(tables);
}

/**
 * @param {string} text in either format
 * @returns {Tables}
 */
function parse(text) {
  let data;
  try {
    data = JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    throw new ProgressError("is damaged, or is not a record of progress");
  }
  if (!KINDS.includes(data?.kind)) throw new ProgressError("is not a record of progress");
  if (data.format > FORMAT) throw new ProgressError("is from a newer version of Feltwork");
  const tables = data.kind === KINDS[0] ? { ...merged(), answers: data.answers } : data;
  const isSound = (/** @type {keyof Tables} */ name) =>
    Array.isArray(tables[name]) &&
    tables[name].every((row) => areAmounts(row?.time) && row.time < LAST_TIME && TABLES[name].isRow(row));
  if (!NAMES.every(isSound)) throw new ProgressError("is damaged");
  return merged(tables);
}

/** @param {unknown} error */
function trouble(error) {
  if (error instanceof ProgressError) return `The progress stored in this browser ${error.message}`;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "This browser's storage is full" : "This browser will not store your progress";
}

/** It sends "change" after any change, and "elsewhere" as well if another page made it. */
class ReadersRecord extends EventTarget {
  tables = merged();
  /** Why new rows last only as long as this page, if they do. */
  warning = "";
  /** Those that storage would not take. */
  #unsaved = merged();

  constructor() {
    super();
    this.#keep();
    const refresh = () => {
      this.#keep();
      this.dispatchEvent(new Event("elsewhere"));
    };
    addEventListener("storage", ({ key }) => [KEY, TRAINER_KEY, null].includes(key) && refresh());
    // A page that the Back button brings out of memory has heard nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  }

  get isEmpty() {
    return NAMES.every((name) => !this.tables[name].length);
  }

  get text() {
    const tables = NAMES.map((name) => {
      const rows = this.tables[name].map((row) => JSON.stringify(row));
      return `"${name}": [\n${rows.join(",\n")}\n]`;
    });
    return `{"format": ${FORMAT}, "kind": "${KINDS[1]}", ${tables.join(", ")}}\n`;
  }

  /** @param {Partial<Tables>} rows */
  add(rows) {
    this.#unsaved = merged(this.#unsaved, rows);
    this.#keep();
  }

  /**
   * Add what an exported file holds. What is here already counts once.
   * @param {File} file
   */
  async merge(file) {
    if (file.size > MOST_BYTES) throw new ProgressError("is too large to be a record of progress");
    this.add(parse(await file.text()));
  }

  clear() {
    this.#unsaved = merged();
    try {
      for (const key of [TRAINER_KEY, KEY]) localStorage.removeItem(key);
    } catch {
      // Blocked storage holds nothing to remove.
    }
    this.#keep();
  }

  /**
   * Storage has the last word, since another tab may have added to it or erased it. What cannot be
   * read is never written over.
   */
  #keep() {
    this.tables = this.#unsaved;
    try {
      const stored = localStorage.getItem(KEY) ?? localStorage.getItem(TRAINER_KEY);
      if (stored) this.tables = merged(parse(stored), this.#unsaved);
      if (NAMES.some((name) => this.#unsaved[name].length)) localStorage.setItem(KEY, this.text);
      [this.#unsaved, this.warning] = [merged(), ""];
    } catch (error) {
      this.warning = `${trouble(error)}, so new answers last only while the page is open. Export them to keep them.`;
    }
    this.dispatchEvent(new Event("change"));
  }
}

export const record = new ReadersRecord();
