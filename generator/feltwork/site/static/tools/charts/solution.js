// Reads a file of the preflop library, as feltwork/solver/preflop/solution.py writes it.

const FORMAT = 1;
const HANDS = 169;
const PACKAGE = new URL("../../package/", import.meta.url);
/** @type {Record<string, any>} */
const TYPES = { "|u1": Uint8Array, "<i2": Int16Array, "<i4": Int32Array, "<f4": Float32Array };
/** @type {Record<number, "folded" | "flop" | "all-in">} */
const ENDINGS = { [-1]: "folded", [-2]: "flop", [-3]: "all-in" };

/**
 * @typedef {object} Solution
 * @property {string[]} seats
 * @property {string[]} words
 * @property {number} whole
 * @property {Record<string, ArrayLike<number>>} arrays
 */

/**
 * @param {string} address inside the package
 * @param {number} whole the stored number for a share of 100%
 * @returns {Promise<Solution>}
 */
export async function fetchSolution(address, whole) {
  const response = await fetch(new URL(address, PACKAGE));
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const inflated = response.body.pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(inflated).arrayBuffer();
  let start = new Uint8Array(buffer).indexOf("\n".charCodeAt(0)) + 1;
  const header = JSON.parse(new TextDecoder().decode(buffer.slice(0, start)));
  if (header.format !== FORMAT) throw new Error(`format ${header.format}`);
  /** @type {Solution["arrays"]} */
  const arrays = {};
  for (const [name, type, [rows, columns = 1]] of header.arrays) {
    const end = start + rows * columns * TYPES[type].BYTES_PER_ELEMENT;
    arrays[name] = new TYPES[type](buffer.slice(start, end));
    start = end;
  }
  return { seats: header.facts.seats, words: header.facts.words, whole, arrays };
}

/** A decision, or the end of the betting, with every seat's range there. */
export class Point {
  /**
   * @param {Solution} solution
   * @param {number} [index]
   * @param {string[]} [line]
   * @param {number[][]} [reach] by seat and hand
   * @param {string} [unreached] the first seat of the line to take an action that no hand takes
   */
  constructor(solution, index = 0, line = [], reach = undefined, unreached = "") {
    const { seats, words, arrays } = solution;
    this.solution = solution;
    this.index = index;
    this.line = line;
    this.reach = reach ?? seats.map(() => Array(HANDS).fill(1));
    this.unreached = unreached;
    this.ending = ENDINGS[index];
    this.actor = arrays.actor[index];
    this.seat = seats[this.actor];
    this.pot = arrays.pot[index];
    this.leftOut = words[arrays.note[index]];
    this.first = arrays.first[index];
    const length = this.ending ? 0 : arrays.first[index + 1] - this.first;
    this.tokens = Array.from({ length }, (_, action) => words[arrays.token[this.first + action]]);
  }

  /**
   * @param {"shares" | "ev"} name
   * @param {number} action
   * @param {number} scale
   */
  #row(name, action, scale) {
    const [numbers, start] = [this.solution.arrays[name], (this.first + action) * HANDS];
    return Array.from({ length: HANDS }, (_, hand) => numbers[start + hand] * scale);
  }

  /** @param {number} action */
  isTaken = (action) => !this.solution.arrays.assumed[this.first + action];

  /** Each hand's share of an action. @param {number} action */
  shares = (action) =>
    this.#row("shares", action, this.isTaken(action) ? 1 / this.solution.whole : 0);

  /** @param {number} action */
  ev = (action) => this.#row("ev", action, this.solution.arrays.ev_step[this.index]);

  /** @param {string} token one of `tokens` */
  child(token) {
    const action = this.tokens.indexOf(token);
    const shares = this.#row("shares", action, 1 / this.solution.whole);
    const reach = this.reach.map((weights, seat) =>
      seat === this.actor ? weights.map((weight, hand) => weight * shares[hand]) : weights,
    );
    const target = this.solution.arrays.target[this.first + action];
    const unreached = this.unreached || (this.isTaken(action) ? "" : this.seat);
    return new Point(this.solution, target, [...this.line, token], reach, unreached);
  }
}
