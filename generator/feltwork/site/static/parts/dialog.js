// A modal dialog. The browser traps the focus in it, closes it on Escape, and hands the focus back.

import { button } from "./controls.js";
import { el } from "./dom.js";

/**
 * Open a dialog, which removes itself when it closes.
 * @param {string} title
 * @param {import("./dom.js").Child} content
 * @param {object} [options]
 * @param {boolean} [options.wide]
 * @param {string} [options.returnTo] the `data-key` of its opener, if that may be redrawn meanwhile
 */
export function openDialog(title, content, { wide = false, returnTo } = {}) {
  const close = button("Close", () => dialog.close());
  const dialog = el(
    "dialog",
    {
      class: `fw-dialog md-typeset${wide ? " fw-dialog--wide" : ""}`,
      "aria-label": title,
      onclose() {
        dialog.remove();
        /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${returnTo}"]`))?.focus();
      },
      // A press on the backdrop has the dialog itself for its target.
      onmousedown: (/** @type {Event} */ { target }) => target === dialog && dialog.close(),
      // Material would take single letters for its own shortcuts.
      onkeydown: (/** @type {Event} */ event) => event.stopPropagation(),
    },
    el("header", {}, el("h2", {}, title), close),
    el("div", { class: "fw-dialog__body" }, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
