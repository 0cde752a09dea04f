// What the engine says of the whole range, and the ranges that are in the pot.

import { el, percent } from "../../parts/dom.js";
import { rangeGrid } from "../../parts/grid.js";
import { copyButton } from "../../parts/proof.js";

const HELD = [{ label: "Held", kind: /** @type {const} */ ("passive") }];

/** @param {{summary: string[], estimate: string | null, strategy: unknown}} view */
export function notes({ summary, estimate, strategy }) {
  // A coach's own site may have no manual.
  const href = document.querySelector("a[href$='manual/engine/']")?.getAttribute("href");
  const rules = el(href ? "a" : "span", { href }, "the engine's rules");
  return [
    summary.map((sentence) => el("p", {}, sentence)),
    estimate && el("p", { class: "fw-estimate" }, estimate),
    Boolean(strategy) &&
      el("p", { class: "fw-note" }, "Amounts are in big blinds. Codes such as P1 name ", rules, "."),
  ];
}

/** @param {{ranges: any[]}} view */
export function rangeGrids({ ranges }) {
  const columns = ranges.map(({ seat, cells, combos, equity, text }) =>
    el(
      "section",
      {},
      el(
        "div",
        { class: "fw-row fw-row--apart" },
        el(
          "h3",
          {},
          seat,
          el("small", {}, ` ${combos} combos`, equity !== null && ` · ${percent(equity)} equity`),
        ),
        copyButton("Copy range", () => text),
      ),
      rangeGrid({ label: `The range of ${seat}`, actions: HELD, cells }),
    ),
  );
  return columns.length > 0 && el("div", { class: "fw-pair" }, columns);
}
