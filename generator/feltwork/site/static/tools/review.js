// The review tool. web/calls/review.py reads the history and works out every figure.

import { cards } from "../parts/cards.js";
import { button } from "../parts/controls.js";
import { badge, el, figures, table } from "../parts/dom.js";
import { mountTool } from "../parts/tool.js";
import { upload } from "../parts/upload.js";

/** @type {import("../parts/form.js").Field[]} */
const fields = [
  {
    name: "history",
    label: "Hand history",
    rows: 10,
    hint: "From any of the main sites, or PHH; one hand or many. It stays on this computer.",
  },
  { name: "hand", label: "Hand number", narrow: true, placeholder: "Largest pot" },
  { name: "seat", label: "Your seat", narrow: true, placeholder: "The hero" },
  { name: "names", label: "Players", choices: { "": "By position only", keep: "Keep their names" } },
  {
    name: "tree",
    label: "Tree",
    rows: 2,
    hint: "Optional: a tree spec, as the tree builder saves it.",
  },
];

const FIRST_LISTED = 12;
let isListingAll = false;

/** @param {any[]} prices */
function priceTable(prices) {
  const numbers = ["Pot", "To call", "A call needs", "In the tree"];
  const columns = [
    { label: "Street" },
    { label: "Decision" },
    ...numbers.map((label) => ({ label, numeric: true })),
  ];
  const rows = prices.map((price) => [
    price.street,
    [el("b", {}, `${price.seat} `), price.move],
    price.pot,
    price.to_call,
    price.needed,
    price.in_tree ?? "—",
  ]);
  return table("The price of each decision", columns, rows);
}

/** @param {any[]} verdicts */
function verdictTable(verdicts) {
  const words = ["Street", "You", "Verdict", "Best play"].map((label) => ({ label }));
  const rows = verdicts.map(({ street, move, verdict, best, loss_bb }) => [
    street,
    move,
    verdict,
    best ?? "—",
    loss_bb ?? "—",
  ]);
  return [
    table("Your decisions", [...words, { label: "EV lost", numeric: true }], rows),
    el(
      "p",
      { class: "fw-note" },
      badge("heuristic"),
      " In big blinds, by the library and the engine. The worksheet has every EV and its margin.",
    ),
  ];
}

/**
 * @param {any} review
 * @param {import("../parts/tool.js").Tool} tool
 */
function otherHands({ others, hand }, tool) {
  const columns = [{ label: "Hand" }, { label: "You" }, { label: "Pot, in bb", numeric: true }];
  const rows = (isListingAll ? others : others.slice(0, FIRST_LISTED)).map((/** @type {any} */ other) => [
    el(
      "button",
      {
        class: "fw-chip",
        type: "button",
        "data-key": other.id,
        "aria-pressed": String(other.id === hand.id),
        onclick: () => tool.change({ hand: other.id, seat: "" }),
      },
      other.id,
    ),
    [other.seat, " ", other.cards && cards(other.cards)],
    other.pot_bb,
  ]);
  const listAll = () => {
    isListingAll = true;
    const longer = otherHands({ others, hand }, tool);
    list.replaceWith(longer);
    longer.querySelectorAll("button")[FIRST_LISTED].focus();
  };
  const list = el(
    "div",
    { class: "fw-hands" },
    table(`Your ${others.length} hands, the largest pots first`, columns, rows),
    rows.length < others.length && button(`List all ${others.length}`, listAll),
  );
  return list;
}

/** @param {string[]} skipped */
const skippedHands = (skipped) =>
  el(
    "details",
    {},
    el("summary", {}, `Hands that could not be read: ${skipped.length}`),
    el(
      "ul",
      {},
      skipped.map((cause) => el("li", {}, cause)),
    ),
  );

const tool = mountTool({
  call: "review.show",
  linked: false,
  fields,
  render: (review, tool) => [
    figures([
      { label: `You, ${review.seat}`, value: review.cards ? cards(review.cards) : "—" },
      { label: "Board", value: review.board ? cards(review.board) : "—" },
      { label: "Pot", value: review.total_pot, note: review.is_stated && "as the site states" },
    ]),
    review.verdicts.length > 0 && verdictTable(review.verdicts),
    review.prices.length > 0 && priceTable(review.prices),
    el(
      "p",
      { class: "fw-note" },
      badge("exact"),
      " A price supposes that nobody adds more, and is not advice. The last column is the same " +
        "decision on the tree’s nearest line. ",
      review.departure,
    ),
    review.others.length > 1 && otherHands(review, tool),
    review.skipped.length > 0 && skippedHands(review.skipped),
  ],
});

const picker = el("input", {
  type: "file",
  hidden: true,
  onchange() {
    const [file] = picker.files ?? [];
    const fields = (/** @type {string} */ history) => ({ history, hand: "", seat: "" });
    if (file) tool.loadWhenRead(upload("review.read", file).then(fields));
    picker.value = "";
  },
});
const open = el("button", { class: "fw-button", type: "button" }, "Open a file");
open.onclick = () => picker.click();
document.querySelector(".fw-tool__examples")?.append(open, picker);
// A hand's number and a seat belong to the history that they came from.
document.getElementById("fw-history")?.addEventListener("input", () => {
  for (const id of ["fw-hand", "fw-seat"]) {
    /** @type {HTMLInputElement} */ (document.getElementById(id)).value = "";
  }
});
