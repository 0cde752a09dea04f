// What a page does for a reader who waits, or who has been refused.

/**
 * Hide what is about to be replaced, so that nobody acts on it and loses the press.
 * @param {HTMLElement} element
 * @param {string | null} words to show in its place; null shows it again
 */
export function veil(element, words) {
  element.inert = words !== null;
  if (words === null) delete element.dataset.veil;
  else element.dataset.veil = words;
}

/**
 * Bring a message into view. It never takes the page from under someone who is typing elsewhere:
 * then it is repeated at the foot of the window, until the next key or press.
 * @param {HTMLElement} message
 * @param {boolean} [isTyping] in a field that the message is not beside
 */
export function reveal(message, isTyping = false) {
  const { top, bottom } = message.getBoundingClientRect();
  if (!isTyping) return message.scrollIntoView({ block: "nearest" });
  if (top >= 0 && bottom <= innerHeight) return;
  const echo = document.createElement("p");
  echo.className = "fw-echo";
  echo.ariaHidden = "true";
  echo.textContent = message.firstChild?.textContent ?? "";
  document.querySelector(".fw-echo")?.remove();
  document.body.append(echo);
  for (const event of ["input", "pointerdown"]) {
    addEventListener(event, () => echo.remove(), { once: true });
  }
}
