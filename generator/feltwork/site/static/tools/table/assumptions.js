// The assumptions panel: every number in the engine's rules, from web/views/assumptions.py.

import { button, PRIMARY, switcher } from "../../parts/controls.js";
import { openDialog } from "../../parts/dialog.js";
import { el, fill } from "../../parts/dom.js";
import { examples } from "../../python/client.js";
import { dropping } from "./state.js";

/**
 * @typedef {object} Assumption
 * @property {string} name
 * @property {string} label
 * @property {string} rules
 * @property {string} help
 * @property {boolean} common
 * @property {Record<string, string>} presets
 */

/** @type {{presets: string[], assumptions: Assumption[]}} */
const { presets, assumptions } = examples.find(({ call }) => call === "assumptions.catalogue")?.result;
const KEY = "assume.";

/**
 * A check box for a switch, and a text field for anything else.
 * @param {Assumption} assumption
 */
function control({ name, label, presets: values }) {
  const isSwitch = ["true", "false"].includes(values[presets[0]]);
  const input = el("input", { name, type: isSwitch ? "checkbox" : "text", spellcheck: "false" });
  return {
    name,
    values,
    input,
    element: el("label", { class: "fw-assumption" }, el("span", {}, label), input),
    get text() {
      return isSwitch ? String(input.checked) : input.value.trim();
    },
    set text(text) {
      [input.value, input.checked] = [text, text === "true"];
    },
  };
}

/** @param {import("../table.js").Table} table */
export function openAssumptions(table) {
  let preset = table.chosen.preset ?? presets[0];
  const controls = assumptions.map(control);
  const problem = el("p", { class: "fw-problem", role: "alert" });
  const edited = () => controls.filter(({ text, values }) => text !== values[preset]);

  function mark() {
    fill(problem);
    for (const each of controls) each.input.ariaInvalid = null;
    const changes = edited();
    for (const each of controls) each.element.toggleAttribute("data-set", changes.includes(each));
  }

  /** @param {Record<string, string>} state */
  function load(state) {
    for (const each of controls) each.text = state[KEY + each.name] ?? each.values[preset];
    mark();
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const usual = dropping(table.chosen, (key) => key.startsWith(KEY));
    const changes = Object.fromEntries(edited().map(({ name, text }) => [KEY + name, text]));
    const sets = { ...usual, ...changes, preset: preset === presets[0] ? "" : preset };
    if (await table.change("Assumptions", sets, { refused })) dialog.close();
  }

  /** @param {import("../../python/client.js").CallError} error */
  function refused(error) {
    const culprit = controls.find(({ name }) => error.field?.split(/[.[]/).includes(name));
    for (const each of controls) each.input.ariaInvalid = each === culprit ? "true" : null;
    fill(problem, culprit ? `${culprit.element.textContent}: ${error.cause}` : error.message);
    more.open ||= Boolean(culprit && more.contains(culprit.input));
    culprit?.input.focus();
    return dialog.open;
  }

  const listed = (/** @type {boolean} */ common) =>
    assumptions.map(
      ({ rules, help, common: isCommon }, i) =>
        isCommon === common &&
        el("fieldset", {}, el("legend", {}, el("b", {}, rules), ` ${help}`), controls[i].element),
    );
  const more = el("details", {}, el("summary", {}, "Every other number"), listed(false));
  const choices = presets.map((name) => /** @type {[string, string]} */ ([name, name]));
  const form = el(
    "form",
    { class: "fw-assumptions", autocomplete: "off", oninput: mark, onsubmit },
    el(
      "div",
      { class: "fw-field" },
      el("b", {}, "Preset"),
      switcher("Preset", choices, preset, (name) => {
        preset = name;
        load({});
      }),
      el("small", {}, "The default is tuned against the solver. Classic is the rule model alone."),
    ),
    listed(true),
    more,
    el(
      "footer",
      {},
      problem,
      el(
        "div",
        { class: "fw-row" },
        el("button", PRIMARY, "Apply"),
        button("Back to the preset", () => load({})),
      ),
    ),
  );
  load(table.chosen);
  more.open = edited().some(({ input }) => more.contains(input));
  const dialog = openDialog("Assumptions", form, { returnTo: "Assumptions" });
}
