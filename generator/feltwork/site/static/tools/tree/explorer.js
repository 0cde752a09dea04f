// The line explorer: a row for each decision on the way, with its actions as buttons.

import { el, fill } from "../../parts/dom.js";
import { felt } from "../../parts/felt.js";
import { paint } from "../../parts/grid.js";
import { editor } from "./editor.js";

const UNUSED_SHOWN = 5;

/** Whether a decision is the line's last. @param {any} step */
const isOpen = (step) => !step.actions.some((/** @type {any} */ action) => action.taken);

/**
 * @param {object} calls
 * @param {(line: string) => void} calls.go
 * @param {(token: string) => void} calls.extend takes an action at the end of the line
 * @param {(args: Record<string, string>) => Promise<void>} calls.edit
 * @param {() => void} calls.forget drops the overrides that are not used
 */
export function explorer({ go, extend, edit, forget }) {
  const table = el("div");
  const rows = el("ol", { class: "fw-tree__line", id: "fw-line" });
  const foot = el("div");
  const news = el("span", { class: "fw-tree__unseen", role: "status" });
  const dialog = editor(edit, (step) => {
    const row = [...rows.children].find((each) => each.getAttribute("data-line") === step.line);
    row?.querySelector("button")?.focus();
  });

  /** @param {any} step @param {any} action @param {number} index */
  function actionButton(step, action, index) {
    return el(
      "button",
      {
        class: "fw-button fw-move",
        type: "button",
        title: action.why,
        "data-token": action.token,
        "aria-pressed": String(action.taken),
        // Pressing the action that was taken goes back to its decision.
        onclick: () => (isOpen(step) ? extend(action.token) : go(action.taken ? step.line : action.line)),
        oncontextmenu: (/** @type {Event} */ event) => {
          event.preventDefault();
          dialog.edit(step, action);
        },
      },
      el("span", { class: `fw-swatch ${paint(step.actions, index)}` }),
      action.label,
      action.share && el("small", {}, action.share),
    );
  }

  /** @param {string} label @param {string} name @param {() => void} onclick */
  const tool = (label, name, onclick) =>
    el(
      "button",
      {
        class: "fw-button fw-tree__tool",
        type: "button",
        "aria-label": name,
        title: name,
        onclick,
      },
      label,
    );

  /** @param {any} step @param {number} index @param {any[]} steps */
  function row(step, index, steps) {
    const isNow = isOpen(step);
    const seat = step.seat.toUpperCase();
    const reasons = [
      ...step.actions.filter((/** @type {any} */ action) => action.why),
      ...step.missing.map((/** @type {any} */ gap) => ({ ...gap, missing: true })),
    ];
    return el(
      "li",
      { "data-line": step.line, "aria-current": isNow && "step" },
      step.street !== steps[index - 1]?.street && el("p", { class: "fw-eyebrow" }, step.street),
      el(
        "div",
        { class: "fw-tree__node", role: "group", "aria-label": `${seat}, ${step.street}` },
        el(
          "div",
          { class: "fw-tree__who" },
          el("b", {}, seat),
          seat !== step.position && el("span", {}, step.position),
          step.edited && el("span", { class: "fw-badge" }, "edited"),
        ),
        el("small", {}, `Pot ${step.pot} · ${step.behind} behind · SPR ${step.spr}`),
        el("div", { class: "fw-row" }, step.actions.map(actionButton.bind(null, step))),
        el(
          "div",
          { class: "fw-tree__tools" },
          tool("+", "Add an action", () => dialog.add(step)),
          tool("Edit", "Edit or remove an action", () => dialog.edit(step, step.actions.at(-1))),
        ),
        isNow &&
          reasons.length > 0 &&
          el(
            "dl",
            { class: "fw-tree__why" },
            reasons.map(({ label, why, missing }) =>
              el("div", { "data-missing": missing }, el("dt", {}, label), el("dd", {}, why)),
            ),
          ),
      ),
    );
  }

  /** @param {string[]} unused */
  function strays(unused) {
    const more = unused.length - UNUSED_SHOWN;
    return el(
      "div",
      { class: "fw-panel fw-tree__notes" },
      el("b", {}, "Some edits no longer fit the tree"),
      el(
        "ul",
        {},
        unused.slice(0, UNUSED_SHOWN).map((note) => el("li", {}, note)),
        more > 0 && el("li", {}, `and ${more} more`),
      ),
      el("button", { class: "fw-button", type: "button", onclick: forget }, "Drop these edits"),
    );
  }

  /** @param {any} page */
  function show(page) {
    const hadFocus = rows.contains(document.activeElement) || foot.contains(document.activeElement);
    fill(table, felt({ ...page.table, board: "" }));
    fill(rows, page.steps.map(row));
    const back = page.steps.at(page.ending ? -1 : -2);
    /** @param {string} label @param {string} line */
    const jump = (label, line) =>
      el(
        "button",
        { class: "fw-button", type: "button", disabled: !page.line, onclick: () => go(line) },
        label,
      );
    fill(
      foot,
      page.ending && el("p", { class: "fw-tree__ending" }, page.ending),
      el(
        "div",
        { class: "fw-row fw-moves" },
        jump("Back", back?.line ?? ""),
        jump("Start again", ""),
        el(
          "span",
          { class: "fw-note" },
          "Click to extend · + adds · right-click edits · SPR is after a call",
        ),
      ),
      page.unused.length > 0 && strays(page.unused),
    );
    news.textContent = page.ending ?? `${page.table.actor} to act, pot ${page.table.pot}`;
    if (hadFocus) {
      // The button that was pressed is gone; keep the keyboard's place.
      const next = rows.querySelector("[aria-current] button") ?? foot.querySelector("button");
      /** @type {HTMLElement} */ (next).focus({ preventScroll: true });
      next?.closest("li, div")?.parentElement?.scrollIntoView({ block: "nearest" });
    }
  }

  const element = el(
    "section",
    { "aria-label": "Line explorer" },
    table,
    rows,
    foot,
    news,
    dialog.element,
  );
  return { element, show };
}
