// The form. Each control is named by its setting's path in the tree spec.

import { el } from "../../parts/dom.js";
import { reveal } from "../../parts/waiting.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */
/** @typedef {Record<string, string | boolean>} Texts */

const CALLS = {
  anyone: "Anyone",
  ip: "IP only",
  oop: "OOP only",
  vpip: "Only VPIP",
  nobody: "Nobody",
};
const STREETS = { preflop: "Preflop", flop: "Flop", turn: "Turn", river: "River" };
const SEATS = Object.fromEntries([2, 3, 4, 5, 6, 7, 8, 9, 10].map((n) => [n, String(n)]));
const LEVELS = {
  open: "Open",
  three_bet: "3-bet",
  four_bet: "4-bet",
  cold_four_bet: "Cold 4-bet",
  five_bet: "5-bet",
  six_bet: "6-bet",
};

/** @param {string} name @param {string} [placeholder] @param {string} [label] */
const text = (name, placeholder, label) =>
  el("input", {
    name,
    placeholder,
    "aria-label": label,
    type: "text",
    spellcheck: "false",
    autocapitalize: "off",
  });

/** @param {string} name @param {Record<string, string>} choices @param {string} [label] */
const menu = (name, choices, label) =>
  el(
    "select",
    { name, "aria-label": label },
    Object.entries(choices).map(([value, words]) => el("option", { value }, words)),
  );

/** @param {string} label @param {Control} control */
const field = (label, control, wide = false) =>
  el("div", { class: `fw-field${wide ? " fw-tree__wide" : ""}` }, el("label", {}, label, control));

/** @param {string} label @param {string} name */
const tick = (label, name) =>
  el("label", { class: "fw-tree__tick" }, el("input", { type: "checkbox", name }), label);

/** @param {...HTMLElement} fields */
const group = (...fields) => el("div", { class: "fw-tree__fields" }, fields);
/** @param {string} words */
const note = (words) => el("p", { class: "fw-note" }, words);

/**
 * Controls in rows and columns.
 * @param {string[]} columns
 * @param {[string, (Control | null)[]][]} rows
 */
function matrix(columns, rows) {
  const head = columns.map((column) => el("th", { scope: "col" }, column));
  const body = rows.map(([label, controls]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, label),
      controls.map((control, i) => {
        control?.setAttribute("aria-label", `${label}, ${columns[i]}`);
        return el("td", { class: "fw-field" }, control);
      }),
    ),
  );
  const parts = [el("thead", {}, el("tr", {}, el("td"), head)), el("tbody", {}, body)];
  return el("table", { class: "fw-tree__matrix" }, parts);
}

/** @param {string} title @param {HTMLElement[]} parts */
const section = (title, parts, open = false) =>
  el("details", { class: "fw-tree__section", open }, el("summary", {}, title), parts);

/** @param {string} path */
function potSizes(path) {
  const streets = ["flop", "turn", "river"];
  const cells = {
    "Bet IP": "ip.bet",
    "Bet OOP": "oop.bet",
    "Raise IP": "ip.raise",
    "Raise OOP": "oop.raise",
    Donk: "oop.donk",
  };
  const rows = Object.entries(cells).map(([label, cell]) => [
    label,
    streets.map((street) =>
      text(`${path}.${street}.${cell}`, label === "Donk" ? "check only" : "none"),
    ),
  ]);
  return [
    matrix(["Flop", "Turn", "River"], /** @type {any} */ (rows)),
    note(
      "A raise of 55% goes to the bet plus 55% of the pot after calling. Also 3x, 2bb, e (geometric) and a (all-in).",
    ),
  ];
}

function limits() {
  const names = {
    "Raise cap (levels)": "raise_cap",
    "Past the cap, shove up to SPR": "shove_spr",
    "Add all-in up to SPR": "add_all_in_spr",
    "All-in above % of stack": "all_in_percent",
    "Merge sizes within %": "merge_percent",
  };
  const rows = Object.entries(names).map(([label, name]) => [
    label,
    ["preflop", "postflop"].map((part) => text(`${part}.limits.${name}`, "off")),
  ]);
  const table = matrix(["Preflop", "Postflop"], /** @type {any} */ (rows));
  table.classList.add("fw-tree__matrix--wordy");
  return [
    table,
    note("The big blind is level 1, so a cap of 6 makes the 6-bet the last sized raise."),
  ];
}

/** @param {string} level */
const byPosition = (level) => ["ip", "oop"].map((side) => text(`preflop.${level}.${side}`, "none"));

function sections() {
  const bySeat = { ...LEVELS, over_limps: "Over limps", squeeze: "Squeeze" };
  return [
    section("Table", [
      group(
        field("Players", menu("table.players", SEATS)),
        field("Stack, or each seat's", text("table.stack"), true),
        field("Ante", text("table.ante", "0")),
        field("BB ante", text("table.bb_ante", "0")),
        field("Straddle", text("table.straddle", "0")),
        field("Small blind", text("table.small_blind")),
        field("Starts on", menu("table.street", STREETS)),
        field("Dead pot", text("table.pot", "0")),
        field("Rake %", text("table.rake.percent", "0")),
        field("Rake cap", text("table.rake.cap", "none")),
      ),
      note(
        "In big blinds, before antes and blinds. Several stacks go in acting order: 100, 40, 100.",
      ),
    ]),
    section(
      "Preflop sizes",
      [
        matrix(
          ["IP", "OOP", "Who may call"],
          Object.entries(LEVELS).map(([level, label]) => [
            label,
            [...byPosition(level), menu(`preflop.${level}.call`, CALLS)],
          ]),
        ),
        note(
          "Position is against the last raiser; in an open the blinds are OOP. A cell may hold several sizes: 3x 4x a.",
        ),
        tick("Jam or fold only", "preflop.jam_or_fold"),
      ],
      true,
    ),
    section("Squeezes", [
      matrix(
        ["IP caller", "OOP caller"],
        ["ip", "oop"].map((side) => [
          `${side.toUpperCase()} squeezer`,
          ["ip", "oop"].map((caller) => text(`preflop.squeeze.${side}_vs_${caller}`, "none")),
        ]),
      ),
      group(field("Opens added for each caller", text("preflop.squeeze.per_caller", "0"), true)),
      note("Both positions are measured against the opener."),
    ]),
    section("Cold calls and limps", [
      tick("Cold calls in position", "preflop.cold_calls.ip"),
      tick("Cold calls out of position", "preflop.cold_calls.oop"),
      group(
        field("Cold calls", text("preflop.cold_calls.limit", "any")),
        field("See a flop", text("preflop.max_flop_players", "any")),
        field("Enter a pot", text("preflop.max_entering", "any")),
      ),
      note(
        "The most in one hand. A call is cold with no voluntary chips in, unless it closes the action. Only the cap on entering stops a call of an all-in.",
      ),
      group(field("Seats that may limp", text("preflop.limps", "nobody"), true)),
      matrix(
        ["IP", "OOP", "Per limper"],
        [["Over limps", [...byPosition("over_limps"), text("preflop.over_limps.per_caller", "0")]]],
      ),
    ]),
    section("Sizes for named seats", [
      matrix(
        ["In place of IP and OOP"],
        Object.entries(bySeat).map(([level, label]) => [label, [text(`preflop.${level}.seats`)]]),
      ),
      note("For example: SB 3bb a; BTN 2bb"),
    ]),
    section("Limped and 2-bet pots", potSizes("postflop.single_raised"), true),
    section("3-bet pots and beyond", potSizes("postflop.three_bet")),
    section("Raise cap and all-ins", limits()),
  ];
}

/** @param {Control} control */
const isTick = (control) => control.type === "checkbox";

export class Settings {
  /** @type {Texts} What was typed and is not yet part of the tree. */
  #changes = {};
  #problem = el("p", { class: "fw-problem", id: "fw-setting-problem", role: "alert" });
  /** @type {Texts} */
  #texts = {};

  constructor() {
    this.element = el(
      "form",
      {
        class: "fw-tree__settings",
        "aria-label": "Tree settings",
        autocomplete: "off",
        onsubmit: (/** @type {Event} */ event) => event.preventDefault(),
        oninput: (/** @type {any} */ { target }) => {
          this.#changes[target.name] = isTick(target) ? target.checked : target.value;
          this.#mark();
        },
        // A field is rewritten in its standard form only once the reader has left it.
        onfocusout: () => setTimeout(() => this.#fill()),
      },
      sections(),
    );
    this.controls = /** @type {Control[]} */ ([...this.element.querySelectorAll("[name]")]);
  }

  get changes() {
    return { ...this.#changes };
  }

  get changed() {
    return Object.keys(this.#changes).length > 0;
  }

  /** @param {Texts} changes now part of the tree, unless they were typed over meanwhile */
  accept(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (this.#changes[name] === value) delete this.#changes[name];
    }
    this.#mark();
  }

  discard() {
    this.#changes = {};
    this.#mark();
  }

  /** @param {Texts} texts */
  show(texts) {
    this.#texts = texts;
    this.#fill();
  }

  /**
   * Put an error beside the setting that it names.
   * @param {{field?: string, message: string}} error
   * @returns {boolean} whether it names one
   */
  blame({ field, message }) {
    const path = field?.replace("table.stacks", "table.stack");
    const named = (/** @type {Control} */ { name }) =>
      path?.split(/[[]|(?<=\.seats)\./)[0] === name;
    const culprit = this.controls.find(named);
    this.#mark(culprit);
    if (!culprit) return false;
    this.#problem.textContent = message.replace(`${field}: `, "");
    culprit.closest("table, .fw-tree__fields")?.after(this.#problem);
    culprit.closest("details")?.setAttribute("open", "");
    reveal(this.#problem, culprit !== document.activeElement);
    return true;
  }

  /** @param {Control} [culprit] */
  #mark(culprit) {
    this.#problem.remove();
    for (const control of this.controls) {
      control.ariaInvalid = control === culprit ? "true" : null;
      if (control === culprit) control.setAttribute("aria-describedby", this.#problem.id);
      else control.removeAttribute("aria-describedby");
    }
  }

  #fill() {
    for (const control of this.controls) {
      const value = this.#texts[control.name];
      if (control.name in this.#changes) continue;
      if (control instanceof HTMLInputElement && isTick(control)) control.checked = value === true;
      else if (control !== document.activeElement) control.value = String(value);
    }
  }
}
