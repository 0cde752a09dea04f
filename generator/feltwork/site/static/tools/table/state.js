// The table's state is flat text, as in its link. web/link/hand.py says what each key means.

/** @typedef {Record<string, string>} State */

/** @param {State} state */
const tokensOf = (state) => state.line?.split(" ") ?? [];

/**
 * @param {State} state
 * @param {Record<string, string | undefined>} changes an empty value removes its key
 * @returns {State}
 */
export function changed(state, changes) {
  const entries = Object.entries({ ...state, ...changes });
  return Object.fromEntries(entries.flatMap(([key, value]) => (value ? [[key, value]] : [])));
}

/**
 * @param {State} state
 * @param {(key: string) => boolean} isDropped
 */
export const without = (state, isDropped) =>
  Object.fromEntries(Object.entries(state).filter(([key]) => !isDropped(key)));

/**
 * The step whose decision a key such as "edit.6.range" changes, or NaN.
 * @param {string} key
 */
export const editedStep = (key) => Number(/^edit\.(\d+)\./.exec(key)?.[1]);

/**
 * @param {State} state
 * @param {number} at
 */
export const movedTo = (state, at) =>
  changed(state, { at: at < tokensOf(state).length ? String(at) : "" });

/**
 * The state after more tokens at the step that is shown, and whether later steps were lost.
 * They stay if the same action is taken again, or if only cards change and none comes twice.
 * @param {{state: State, at: number, steps: {cards?: string}[]}} view
 * @param {string[]} tokens
 */
export function played({ state, at, steps }, tokens) {
  const [line, end] = [tokensOf(state), at + tokens.length];
  const later = steps.slice(end).map((step) => step.cards ?? "");
  const isRedeal = steps[at]?.cards && !tokens[0].match(/../g)?.some((c) => `${later}`.includes(c));
  const keeps = isRedeal || tokens.every((token, i) => token === line[at + i]);
  const next = [...line.slice(0, at), ...tokens, ...(keeps ? line.slice(end) : [])];
  const rest = keeps ? state : without(state, (key) => editedStep(key) > at);
  return {
    state: movedTo(changed(rest, { line: next.join(" ") }), end),
    lost: !keeps && at < line.length,
  };
}
