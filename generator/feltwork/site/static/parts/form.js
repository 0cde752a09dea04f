// A form of text fields, whose values are a tool's whole state.

import { el, fill } from "./dom.js";
import { reveal } from "./waiting.js";

/**
 * @typedef {object} Field
 * @property {string} name the keyword argument that gets its text
 * @property {string} label
 * @property {string} [hint]
 * @property {string} [placeholder]
 * @property {number} [rows] makes it a text area
 * @property {Record<string, string>} [choices] makes it a menu: labels by value
 * @property {boolean} [narrow] shares its row with other narrow fields
 * @property {(values: Record<string, string>) => boolean} [when] hides it while false
 */

/** @param {Field} field */
function control({ name, rows, choices, placeholder }) {
  const shared = { name, id: `fw-${name}`, "aria-describedby": `fw-${name}-hint` };
  if (choices) {
    const options = Object.entries(choices).map(([value, text]) => el("option", { value }, text));
    return el("select", shared, options);
  }
  const typed = { ...shared, placeholder, spellcheck: "false", autocapitalize: "off" };
  return rows ? el("textarea", { ...typed, rows }) : el("input", { ...typed, type: "text" });
}

export class Form {
  #problem = el("p", { class: "fw-problem", role: "alert" });

  /** @param {Field[]} fields */
  constructor(fields) {
    this.parts = fields.map((field) => {
      const input = control(field);
      const box = el(
        "div",
        { class: field.narrow ? "fw-field fw-field--narrow" : "fw-field" },
        el("label", { for: input.id }, field.label),
        input,
        el("small", { id: `${input.id}-hint` }, field.hint),
      );
      return { field, input, box };
    });
    this.element = el(
      "form",
      {
        class: "fw-form",
        autocomplete: "off",
        oninput: () => {
          this.#showRelevant();
          this.report();
        },
        onsubmit: (/** @type {Event} */ event) => event.preventDefault(),
      },
      this.parts.map(({ box }) => box),
    );
  }

  /**
   * The fields that are shown and filled in.
   * @returns {Record<string, string>}
   */
  get values() {
    const filled = this.parts.filter(({ box, input }) => !box.hidden && input.value.trim());
    return Object.fromEntries(filled.map(({ input }) => [input.name, input.value]));
  }

  /** A field that is not named is emptied; a menu falls back on its first choice. */
  set values(values) {
    for (const { input } of this.parts) input.value = "";
    this.change(values);
  }

  /** @param {Record<string, string>} values for some fields; the others keep their text */
  change(values) {
    for (const { input } of this.parts) {
      input.value = values[input.name] ?? input.value;
      if (input instanceof HTMLSelectElement && input.selectedIndex < 0) input.selectedIndex = 0;
    }
    this.#showRelevant();
  }

  /**
   * Show an error under the field that it is about, or else under the form. No error clears it.
   * @param {Error & {field?: string}} [error]
   * @param {import("./dom.js").Child} [remedy]
   * @param {boolean} [isTyping] whether typing led to it, and no press
   */
  report(error, remedy, isTyping = false) {
    const path = error?.field?.replace(/[- ]/g, "_").split(/[.[]/) ?? [];
    const culprit = this.parts.find(({ field, box }) => path.includes(field.name) && !box.hidden);
    for (const part of this.parts) part.input.ariaInvalid = part === culprit ? "true" : null;
    if (culprit) culprit.input.after(this.#problem);
    else this.element.append(this.#problem);
    fill(
      this.#problem,
      culprit ? `${culprit.field.label}: ${error?.cause}` : error?.message,
      remedy,
    );
    if (error) reveal(this.#problem, isTyping && culprit?.input !== document.activeElement);
  }

  #showRelevant() {
    const all = Object.fromEntries(this.parts.map(({ input }) => [input.name, input.value]));
    for (const { field, box } of this.parts) box.hidden = field.when?.(all) === false;
  }
}
