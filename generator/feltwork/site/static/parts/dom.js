// Builds elements. Strings become text nodes, so nothing that a user typed is ever markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, any>} Attributes */

/**
 * Replace the children of an element. Lists are flattened; null and false are left out.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const kept = children.flat(3).filter((child) => child != null && child !== false);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return element;
}

/**
 * `el("button", { class: "fw-button", onclick: deal }, "Deal")`
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] a function is a listener; null and false are left out
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(dress(document.createElement(tag), attributes), ...children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(dress(element, attributes), ...children);
}

/**
 * A ruled table that scrolls sideways where it must. The first cell of a row is its heading.
 * @param {string} caption
 * @param {{label: string, numeric?: boolean}[]} columns
 * @param {Child[][]} rows
 * @param {Child[]} [totals]
 */
export function table(caption, columns, rows, totals) {
  const kind = (/** @type {number} */ index) => (columns[index].numeric ? "fw-number" : null);
  const row = (/** @type {Child[]} */ cells) =>
    el(
      "tr",
      {},
      cells.map((cell, i) =>
        i === 0 && cell
          ? el("th", { class: kind(i), scope: "row" }, cell)
          : el("td", { class: kind(i) }, cell),
      ),
    );
  const head = columns.map(({ label }, i) => el("th", { class: kind(i), scope: "col" }, label));
  return el(
    "div",
    { class: "fw-scroll", tabindex: 0, role: "group", "aria-label": caption },
    el(
      "table",
      { class: "fw-table" },
      el("caption", {}, caption),
      el("thead", {}, el("tr", {}, head)),
      el("tbody", {}, rows.map(row)),
      totals && el("tfoot", {}, row(totals)),
    ),
  );
}

/**
 * A row of headline figures.
 * @param {{label: string, value: Child, note?: Child}[]} items
 */
export function figures(items) {
  return el(
    "dl",
    { class: "fw-figures" },
    items.map(({ label, value, note }) =>
      el("div", {}, el("dt", {}, label), el("dd", {}, value, note && el("small", {}, note))),
    ),
  );
}

/**
 * Says how far a figure can be trusted.
 * @param {string} label exact, bounded, sampled or heuristic
 */
export const badge = (label) => el("span", { class: `fw-badge fw-badge--${label}` }, label);

/** @param {number} share from 0 to 1 */
export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
