// The list of a student's decisions. Only a page of it is drawn, since it may hold thousands.

import { cards } from "../../parts/cards.js";
import { button, keepingFocus, menu } from "../../parts/controls.js";
import { el, fill, table } from "../../parts/dom.js";
import { linkTo } from "../../parts/link.js";

const PAGE = 15;
const COLUMNS = [
  { label: "Hand" },
  { label: "You" },
  { label: "Play" },
  { label: "EV lost", numeric: true },
  { label: "Graded on" },
];
/** @type {[string, string][]} */
const KINDS = [
  ["mistake", "Mistakes"],
  ["every", "Every decision"],
  ["ungraded", "Not graded"],
];

/** @param {any} row a `DecisionRow` of web/views/leaks.py */
function cells(row) {
  const tool = row.table ? "table" : "ledger";
  const link = row[tool] && {
    href: linkTo(row[tool], `../${tool}/`),
    target: "_blank",
    rel: "noopener",
    "aria-label": `Open hand ${row.hand} at the ${tool}`,
  };
  return [
    [link ? el("a", link, row.hand) : row.hand, el("small", {}, row.street)],
    [row.seat, " ", row.cards ? cards(row.cards) : ""],
    row.played ? [row.played, el("small", {}, row.better ? `better: ${row.better}` : row.verdict)] : "—",
    row.loss_bb ? [row.loss_bb, el("small", {}, `margin ${row.margin_bb}`)] : "—",
    el("small", {}, row.note),
  ];
}

export class DecisionList {
  /** One of KINDS, or a spot. */
  #shown = "mistake";
  #length = PAGE;
  /** @type {any} */
  #view;
  #menu = el("span");
  #search = el("input", { type: "search", id: "fw-number", oninput: () => this.#show(this.#shown) });
  #rows = el("div");
  #root = el(
    "section",
    { class: "fw-leaks__list" },
    el("h2", {}, "Decisions, the costliest first"),
    el(
      "div",
      { class: "fw-row fw-leaks__controls" },
      el("div", { class: "fw-field" }, el("label", {}, "Show", this.#menu)),
      el("div", { class: "fw-field" }, el("label", {}, "Hand number", this.#search)),
    ),
    this.#rows,
  );

  reset() {
    [this.#shown, this.#length, this.#search.value] = ["mistake", PAGE, ""];
  }

  /** @param {any} view */
  draw(view) {
    this.#view = view;
    /** @type {[string, string][]} */
    const spots = [...view.leaks, ...view.unsure].map(({ spot, title }) => [spot, title]);
    const choices = [...KINDS, ...spots];
    if (!choices.some(([value]) => value === this.#shown)) this.reset();
    fill(this.#menu, menu("Show", choices, this.#shown, (shown) => this.#show(shown)));
    this.#drawRows();
    return this.#root;
  }

  /** @param {string} spot */
  showSpot(spot) {
    this.reset();
    this.#shown = spot;
    this.draw(this.#view).scrollIntoView();
  }

  /** @param {string} shown */
  #show(shown) {
    [this.#shown, this.#length] = [shown, PAGE];
    this.#drawRows();
  }

  #drawRows() {
    const number = this.#search.value.trim().replace("#", "");
    const found = this.#view.rows.filter((/** @type {any} */ row) =>
      number ? row.hand.includes(number) : ["every", row.kind, row.spot].includes(this.#shown),
    );
    const rows = found.slice(0, this.#length).map(cells);
    const more = button("Show more", () => {
      this.#length += 4 * PAGE;
      keepingFocus(this.#rows, () => this.#drawRows());
    });
    const caption = `${rows.length} of ${found.length}, in bb. A hand’s number opens it.`;
    fill(
      this.#rows,
      rows.length ? table(caption, COLUMNS, rows) : el("p", {}, "There are none."),
      rows.length < found.length && el("p", { class: "fw-leaks__controls" }, more),
    );
  }
}
