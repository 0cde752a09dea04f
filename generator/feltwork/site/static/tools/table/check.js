// "Check this on the command line". The record is large, so it is fetched only while this is open.

import { el, fill } from "../../parts/dom.js";
import { proof } from "../../parts/proof.js";
import { CallError, python } from "../../python/client.js";

/** @param {() => Record<string, string>} state */
export function checkPanel(state) {
  const summary = el("summary", {}, "Check this on the command line");
  const content = el("div");
  const element = el("details", { class: "fw-proof", ontoggle: refresh }, summary, content);
  let current = new AbortController();

  async function refresh() {
    current.abort();
    const { signal } = (current = new AbortController());
    fill(content, element.open && el("p", {}, "Working…"));
    if (!element.open) return;
    try {
      const result = await python.call("table.check", state(), { signal, interrupt: false });
      fill(content, proof(result).slice(1));
    } catch (error) {
      if (error instanceof CallError) fill(content, el("p", {}, error.message));
      else if (!signal.aborted) throw error;
    }
  }

  return { element, refresh };
}
