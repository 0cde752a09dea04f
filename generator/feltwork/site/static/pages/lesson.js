// Marks a lesson's questions. Every answer, right or wrong, was worked out by the worksheet.

/** @type {Record<string, string>} */
const UNITS = { bb: " bb", chips: " in chips", prize: " in prize money" };
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)`;
const NOTATION = new RegExp(`^(${NUMBER})(?:(%)|/(${NUMBER})|(?::|to)(${NUMBER}))?(?:bb|chips)?$`);

/**
 * `1/4`, `25%`, `0.25` and `3:1` are one share, and so is a bare `25`. NaN for anything else.
 * @param {string} text
 * @param {boolean} [isShare]
 */
function read(text, isShare = false) {
  const plain = text
    .toLowerCase()
    .replace(/[\s$€£≈]/g, "")
    .replace("−", "-")
    .replace(/(?<=[1-9]\d*),(?=\d{3}(?!\d))/g, "")
    .replace(",", ".");
  const [, first, percent, over, against] = NOTATION.exec(plain) ?? [];
  const number = Number(first);
  if (over) return number / Number(over);
  if (against) return Number(against) / (number + Number(against));
  return percent || (isShare && number > 1) ? number / 100 : number;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} pressed
 */
function mark(form, pressed) {
  const { unit, tolerance } = JSON.parse(form.dataset.marking ?? "");
  const answers = [...form.querySelectorAll("template")];
  const result = /** @type {HTMLElement} */ (form.querySelector(".fw-question__mark"));
  const input = form.querySelector("input");
  const given = input && read(input.value, unit === "share");
  if (given !== null && !Number.isFinite(given)) {
    delete form.dataset.mark;
    result.textContent = `Write a number, such as ${unit === "share" ? "1/4, 25% or 3:1" : "12.5"}.`;
    return;
  }
  const isNear = (/** @type {HTMLElement} */ { dataset }) =>
    Math.abs(read(dataset.value ?? "") - Number(given)) <= read(tolerance) + 1e-9;
  const answer = input ? answers.find(isNear) : answers[Number(pressed?.getAttribute("value"))];
  for (const button of form.querySelectorAll("[aria-pressed]")) {
    button.ariaPressed = String(button === pressed);
  }
  const isRight = Boolean(answer?.hasAttribute("data-right"));
  const loss = read(answer?.dataset.loss ?? "");
  const verdict = document.createElement("b");
  verdict.textContent = isRight ? "Right. " : "Not quite. ";
  result.replaceChildren(
    verdict,
    !isRight && loss > 0 ? `That loses ${loss.toFixed(2)}${UNITS[unit] ?? ""}. ` : "",
    answer?.content.cloneNode(true) ?? "Try again, or open the working.",
  );
  form.dataset.mark = isRight ? "right" : "wrong";
  if (isRight || !input) form.querySelector("details")?.setAttribute("open", "");
}

for (const form of document.querySelectorAll("form")) {
  if (!form.matches(".fw-question")) continue;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    mark(form, event.submitter);
  });
}
