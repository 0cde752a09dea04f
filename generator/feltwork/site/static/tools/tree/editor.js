// The dialog that adds an action at a node, or changes or removes one.

import { el, fill } from "../../parts/dom.js";
import { CallError } from "../../python/client.js";

/**
 * @param {(args: Record<string, string>) => Promise<void>} edit
 * @param {(step: any) => void} closed hands the focus back
 */
export function editor(edit, closed) {
  const element = el("dialog", { class: "fw-tree__dialog", "aria-labelledby": "fw-edit-title" });
  const problem = el("p", { class: "fw-problem", role: "alert" });

  /** @param {any} step @param {Record<string, string>} args */
  async function send(step, args) {
    try {
      await edit({ at: step.line, ...args });
      element.close();
      closed(step);
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      problem.textContent = error.message;
      // It may have been closed while Python loaded.
      if (!element.open) element.showModal();
    }
  }

  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) =>
    el("button", { class: "fw-button", type: "button", onclick }, label);

  /**
   * @param {any} step
   * @param {object} form
   * @param {string} form.title
   * @param {HTMLElement | false} form.above
   * @param {{value: string, verb: string, remove?: string} | false} form.size
   * @param {HTMLElement[]} form.buttons
   */
  function open(step, { title, above, size, buttons }) {
    const input = el("input", {
      type: "text",
      value: size && size.value,
      required: true,
      autofocus: true,
      autocapitalize: "off",
      spellcheck: "false",
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (size) send(step, { add: input.value, remove: size.remove ?? "" });
    };
    problem.textContent = "";
    const form = el(
      "form",
      { onsubmit, oninput: () => fill(problem), autocomplete: "off" },
      el("h3", { id: "fw-edit-title" }, `${title} for ${step.seat.toUpperCase()}`),
      above,
      size &&
        el(
          "div",
          { class: "fw-field" },
          el("label", {}, "Size", input),
          el("small", {}, "The total in big blinds (12), or 60%, 3x, e or a."),
        ),
      problem,
      el(
        "div",
        { class: "fw-row" },
        size && el("button", { class: "fw-button fw-button--primary" }, size.verb),
        buttons,
        step.edited && button("Undo edits here", () => send(step, {})),
        button("Cancel", () => element.close()),
      ),
    );
    fill(element, form);
    if (!element.open) {
      element.showModal();
      input.select();
    }
  }

  /** @param {any} step */
  function add(step) {
    const full = !step.may_wager && !step.extras.length;
    open(step, {
      title: "Add an action",
      above: full && el("p", {}, "Every action that the rules of play allow is here already."),
      size: step.may_wager && { value: "", verb: "Add" },
      buttons: step.extras.map((/** @type {any} */ { label, token }) =>
        button(`Add ${label.toLowerCase()}`, () => send(step, { add: token })),
      ),
    });
  }

  /** @param {any} step @param {any} action */
  function change(step, action) {
    const onchange = () => {
      change(step, step.actions[choice.selectedIndex]);
      element.querySelector("select")?.focus();
    };
    const options = step.actions.map((/** @type {any} */ each) =>
      el("option", { selected: each === action }, each.label),
    );
    const choice = el("select", { onchange }, options);
    const sized = ["bet", "all-in"].includes(action.kind);
    open(step, {
      title: "Edit an action",
      above: el("div", { class: "fw-field" }, el("label", {}, "Action", choice)),
      size: sized && { value: action.size ?? "a", verb: "Change", remove: action.token },
      buttons: [button("Remove", () => send(step, { remove: action.token }))],
    });
  }

  return { element, add, edit: change };
}
