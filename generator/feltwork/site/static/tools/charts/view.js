// Draws a point of a preflop solution: the seats with their actions, and the grid.

import { el, percent } from "../../parts/dom.js";
import { rangeGrid } from "../../parts/grid.js";
import { copyButton } from "../../parts/proof.js";
import { strategyPanel } from "../../parts/strategy.js";

/** @typedef {import("./solution.js").Point} Point */
/** @typedef {{name: string, combos: string[]}[]} Hands */

/** @type {Record<string, [string, import("../../parts/grid.js").Action["kind"]]>} */
const MOVES = {
  f: ["Fold", "fold"],
  x: ["Check", "passive"],
  c: ["Call", "passive"],
  r: ["Raise ", "bet"],
  a: ["All-in", "all-in"],
};
const ENDINGS = {
  folded: "All the others fold.",
  flop: "These ranges see the flop.",
  "all-in": "These ranges are all-in.",
};

/**
 * @param {Point} point
 * @param {string} token
 */
function action({ line }, token) {
  const [word, kind] = MOVES[token[0]];
  const limp = token === "c" && line.every((earlier) => earlier === "f" || earlier === "c");
  return { token, kind, label: (limp ? "Limp" : word) + token.slice(1) };
}

/**
 * @param {Hands} hands
 * @param {number[]} weights
 */
const combos = (hands, weights) =>
  hands.reduce((sum, hand, i) => sum + hand.combos.length * weights[i], 0);

/**
 * A range as PioSOLVER and most other tools paste it.
 * @param {Hands} hands
 * @param {number[]} weights
 */
function rangeText(hands, weights) {
  const entries = hands.map(({ name }, i) => ({ name, weight: Number(weights[i].toFixed(3)) }));
  return entries
    .flatMap(({ name, weight }) => (weight === 1 ? name : weight ? `${name}:${weight}` : []))
    .join(",");
}

/**
 * A column for each action so far, for the seat to act, and for those that act if it folds.
 * @param {Point[]} trail from the start of the hand to the point in view
 * @param {(line: string[]) => void} go
 */
export function seatStrip(trail, go) {
  const here = trail[trail.length - 1];
  const points = trail.filter((point) => !point.ending);
  for (let point = here; point.tokens.includes("f"); ) {
    point = point.child("f");
    if (!point.ending) points.push(point);
  }
  const columns = points.map((point, step) => {
    const choose = (/** @type {string} */ token, /** @type {number} */ index) => {
      const { label, kind } = action(point, token);
      return el(
        "button",
        {
          type: "button",
          class: point.isTaken(index) ? null : "fw-turn__unused",
          title: point.isTaken(index) ? null : "No hand plays this",
          "data-key": `${step} ${token}`,
          "aria-pressed": String(here.line[step] === token),
          onclick: () => go([...point.line, token]),
        },
        el("span", { class: `fw-swatch fw-fill--${kind}` }),
        label,
      );
    };
    const head = { type: "button", "data-key": `${step}`, onclick: () => go(point.line) };
    return el(
      "div",
      { class: "fw-turn", role: "group", "aria-label": point.seat, "aria-current": String(point === here) },
      el("button", { ...head, class: "fw-turn__seat" }, point.seat),
      point.tokens.map(choose),
    );
  });
  return el("div", { class: "fw-turns" }, columns);
}

/**
 * @param {Point} point
 * @param {Hands} hands
 * @param {{hand?: string, onSelect: (hand: string) => void}} selection
 */
export function decision(point, hands, selection) {
  if (point.tokens.length === 1) {
    const words = `The tree has no choice for ${point.seat} here: ${point.leftOut}.`;
    return el("p", { class: "fw-caution" }, `${words} That is a limit of the tree, not advice.`);
  }
  const reach = point.reach[point.actor];
  const fullest = Math.max(...reach);
  const shares = point.tokens.map((_, index) => point.shares(index));
  const evs = point.tokens.map((_, index) => point.ev(index));
  const ranges = shares.map((row) => row.map((share, hand) => share * reach[hand]));
  const actions = point.tokens.map((token, index) => ({
    ...action(point, token),
    combos: combos(hands, ranges[index]),
    share: combos(hands, ranges[index]) / combos(hands, reach),
  }));
  const cells = hands.map(({ name, combos }, i) => {
    const play = { shares: shares.map((row) => row[i]), ev: evs.map((row) => row[i]) };
    const combo = { ...play, weight: reach[i], hand: null, equity: null, why: null };
    const held = reach[i] > 0 ? combos.map((cards) => ({ ...combo, cards })) : [];
    return { name, weight: reach[i] / fullest, shares: play.shares, combos: held };
  });
  const copies = actions.map(
    ({ label, share }, index) =>
      share > 0 && copyButton(`Copy range: ${label}`, () => rangeText(hands, ranges[index])),
  );
  return [
    point.leftOut &&
      el("p", { class: "fw-caution" }, `The tree leaves an action out: ${point.leftOut}.`),
    strategyPanel({ actions, cells }, { label: `The strategy of ${point.seat}`, ...selection }),
    el("div", { class: "fw-row" }, copies.reverse()),
  ];
}

/**
 * The ranges of the seats that did not fold.
 * @param {Point[]} trail
 * @param {Hands} hands
 */
export function ending(trail, hands) {
  const { line, reach, solution, ending } = trail[trail.length - 1];
  const folded = trail.filter((_, step) => line[step] === "f").map((point) => point.seat);
  const dealt = combos(hands, Array(hands.length).fill(1));
  const grids = solution.seats.map((seat, index) => {
    const weights = reach[index].map((weight) => weight / Math.max(...reach[index]));
    const cells = hands.map(({ name }, i) => ({ name, weight: weights[i], shares: [1] }));
    return (
      !folded.includes(seat) &&
      el(
        "section",
        {},
        el("h3", {}, `${seat}: ${percent(combos(hands, reach[index]) / dealt)} of hands`),
        rangeGrid({ label: seat, actions: [{ label: "Held", kind: "passive" }], cells }),
        copyButton(`Copy range: ${seat}`, () => rangeText(hands, weights)),
      )
    );
  });
  return [el("p", {}, ENDINGS[ending]), el("div", { class: "fw-ranges" }, grids)];
}
