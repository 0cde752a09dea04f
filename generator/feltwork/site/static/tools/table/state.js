// The table's state is flat text, as in its link. web/link/hand.py says what each key means.

/** @typedef {Record<string, string>} State */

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
 * The changes that remove some of a state's keys.
 * @param {State} state
 * @param {(key: string) => boolean} isDropped
 */
export const dropping = (state, isDropped) =>
  Object.fromEntries(Object.keys(state).flatMap((key) => (isDropped(key) ? [[key, ""]] : [])));

/**
 * The step whose decision a key such as "edit.6.range" changes, or NaN.
 * @param {string} key
 */
export const editedStep = (key) => Number(/^edit\.(\d+)\./.exec(key)?.[1]);
