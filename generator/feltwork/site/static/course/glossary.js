// Words of the glossary that explain themselves where they stand, to a finger, a mouse or a key.

import { el, fill } from "../parts/dom.js";
import { course, href } from "./outline.js";

/** @typedef {import("./outline.js").Term} Term */

const LEFT_ALONE = "a, button, label, summary, code, pre, script, h1, h2, h3, h4, .fw-felt, .fw-gallery";
const GAP = 8;
const patterns = course.terms.map((term) => ({ term, pattern: new RegExp(term.pattern) }));
const note = el("span", { class: "fw-meaning", popover: "auto", role: "note" });
/** The word whose meaning shows. @type {HTMLElement | undefined} */
let opener;

note.addEventListener("beforetoggle", (event) => {
  if (opener) opener.ariaExpanded = String(/** @type {ToggleEvent} */ (event).newState === "open");
});

/**
 * @param {HTMLButtonElement} word
 * @param {Term} term
 */
function toggle(word, { word: name, meaning, address }) {
  const wasOpen = word === opener && note.matches(":popover-open");
  if (note.matches(":popover-open")) note.hidePopover();
  if (wasOpen) return;
  const isElsewhere = address && href(address) !== location.origin + location.pathname;
  fill(note, el("b", {}, name), meaning, isElsewhere && el("a", { href: href(address) }, "Its lesson"));
  // Next in the text, so that a screen reader and the Tab key come to it.
  word.after(note);
  opener = word;
  note.showPopover();
  const { left, top, bottom } = word.getBoundingClientRect();
  const isCramped = bottom + GAP + note.offsetHeight > innerHeight;
  const furthest = document.documentElement.clientWidth - note.offsetWidth - GAP;
  note.style.left = `${scrollX + Math.max(GAP, Math.min(left, furthest))}px`;
  note.style.top = `${scrollY + (isCramped ? top - GAP - note.offsetHeight : bottom + GAP)}px`;
}

/**
 * @param {Text} text
 * @param {Term} term
 */
function makeButton(text, term) {
  const word = el("button", { class: "fw-term", type: "button", "aria-expanded": "false" }, text.data);
  // As its target, a second press does not count as one outside it, which would close it first.
  word.popoverTargetElement = note;
  word.onclick = (event) => {
    event.preventDefault();
    toggle(word, term);
  };
  text.replaceWith(word);
}

/**
 * The earliest word, and of two that start together the longer: "fold equity" before "fold".
 * @param {string} text
 */
function firstWord(text) {
  const found = patterns.flatMap(({ term, pattern }) => {
    const match = pattern.exec(text);
    return match ? [{ term, start: match.index, length: match[0].length }] : [];
  });
  return found.sort((a, b) => a.start - b.start || b.length - a.length).at(0);
}

/**
 * Each word is marked the first time that it stands in this element.
 * @param {Element} root
 */
export function explainWords(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  const seen = new Set();
  for (let text of texts.filter(({ parentElement }) => !parentElement?.closest(LEFT_ALONE))) {
    // A word that is only met in a working must still be explained in the text.
    const met = text.parentElement?.closest("details") ? new Set(seen) : seen;
    for (let found; (found = firstWord(text.data)); ) {
      const word = text.splitText(found.start);
      text = word.splitText(found.length);
      if (!met.has(found.term)) makeButton(word, found.term);
      met.add(found.term);
    }
  }
}
