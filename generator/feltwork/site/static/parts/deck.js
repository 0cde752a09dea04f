// The deck laid out face up, to pick the next cards from.

import { cards } from "./cards.js";
import { el } from "./dom.js";

const RANKS = [..."AKQJT98765432"];
const DECK = [..."shdc"].flatMap((suit) => RANKS.map((rank) => rank + suit));
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

/**
 * Some of the cards that are left, at random.
 * @param {(card: string) => boolean} isLeft
 * @param {number} count
 */
export function drawCards(isLeft, count) {
  const left = DECK.filter(isLeft);
  const draw = () => left.splice(Math.floor(Math.random() * left.length), 1)[0];
  return Array.from({ length: count }, draw);
}

/**
 * The deck is one tab stop; the arrow keys move within it.
 * @param {object} choice
 * @param {string} choice.label
 * @param {number} choice.count how many cards to pick
 * @param {(card: string) => boolean} choice.isLeft
 * @param {(cards: string[]) => void} choice.onPick
 */
export function deck({ label, count, isLeft, onPick }) {
  /** @type {Set<string>} */
  const picked = new Set();

  /** @param {string} name @param {HTMLButtonElement} button */
  function toggle(name, button) {
    if (!picked.delete(name) && picked.size < count) picked.add(name);
    button.ariaPressed = String(picked.has(name));
    if (picked.size === count) onPick([...picked]);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = STEPS[event.key];
    const from = buttons.findIndex((button) => button === event.target);
    if (!step || from < 0) return;
    event.preventDefault();
    let to = from + step;
    while (buttons[to]?.disabled) to += step;
    if (!buttons[to]) return;
    [buttons[from].tabIndex, buttons[to].tabIndex] = [-1, 0];
    buttons[to].focus();
  }

  const first = DECK.find(isLeft);
  const buttons = DECK.map((name) => {
    const state = { disabled: !isLeft(name), tabindex: name === first ? 0 : -1 };
    const button = el("button", { type: "button", "aria-pressed": "false", ...state }, cards(name));
    button.onclick = () => toggle(name, button);
    return button;
  });
  return el("div", { class: "fw-deck", role: "group", "aria-label": label, onkeydown }, buttons);
}
