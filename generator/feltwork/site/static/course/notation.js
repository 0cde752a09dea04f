// A number in any of the ways that a reader may type it.

const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)`;
const NOTATION = new RegExp(`^(${NUMBER})(?:(%)|/(${NUMBER})|(?::|to)(${NUMBER}))?(?:bb|chips)?$`);

/**
 * `1/4`, `25%`, `0.25` and `3:1` are one share, and so is a bare `25`. NaN for anything else.
 * @param {string} text
 * @param {boolean} [isShare]
 */
export function readNumber(text, isShare = false) {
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
