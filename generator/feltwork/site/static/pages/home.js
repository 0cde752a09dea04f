// The home page's exhibit: its one example, a river decision. It needs no Python.

import { badge, el, fill } from "../parts/dom.js";
import { spotHead } from "../parts/spot.js";
import { strategyPanel } from "../parts/strategy.js";
import { examples } from "../python/client.js";

const [{ label, result }] = examples;

fill(
  /** @type {HTMLElement} */ (document.getElementById("fw-exhibit")),
  el(
    "div",
    { class: "fw-exhibit md-typeset" },
    el("h2", { class: "fw-eyebrow" }, label, badge("heuristic")),
    spotHead({ ...result, story: [] }),
    strategyPanel(result.strategy, { label, hand: "T8s" }),
  ),
);
