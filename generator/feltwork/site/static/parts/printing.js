// Makes the browser's own Print command print the sheet in a frame, and not the page around it.

import { el } from "./dom.js";

/**
 * A browser prints only what shows of a frame, so the page holds a copy of the sheet for paper.
 * The copy lies in a shadow tree, where the site's styles and the sheet's leave each other alone.
 * @param {HTMLIFrameElement} frame
 * @returns {() => void} gives Print back to the page
 */
export function printInsteadOfPage(frame) {
  const host = el("div", { class: "fw-paper" });
  const shadow = host.attachShadow({ mode: "open" });
  const paper = el("style");

  function copy() {
    // A site opened from disk may not reach into its frames.
    const sheet = frame.contentDocument;
    if (!sheet?.body?.firstElementChild) return;
    shadow.replaceChildren(document.importNode(sheet.documentElement, true));
    // The size and margins of the paper count only outside a shadow tree.
    const rules = [...sheet.styleSheets].flatMap(({ cssRules }) => [...cssRules]);
    const pages = rules.filter(({ cssText }) => cssText.startsWith("@page"));
    paper.textContent = pages.map(({ cssText }) => cssText).join("\n");
    document.body.append(host, paper);
  }

  frame.addEventListener("load", copy);
  copy();
  return () => {
    frame.removeEventListener("load", copy);
    host.remove();
    paper.remove();
  };
}
