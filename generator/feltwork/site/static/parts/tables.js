// The library's tables and their stacks, for menus.

/**
 * `TableOption` in feltwork/web/views/parts/tables.py.
 * @typedef {object} TableOption
 * @property {string} id
 * @property {string} name
 * @property {string} terms
 * @property {Record<string, string>} keys
 * @property {string[]} stacks
 * @property {boolean} is_cash
 */

/**
 * The table that a link names, by its id or by its players. With neither it is the first.
 * @template {TableOption} T
 * @param {T[]} tables
 * @param {Record<string, string | undefined>} keys
 * @returns {T | undefined}
 */
export const namedTable = (tables, { table, players }) =>
  tables.find(({ id, keys }) => (table ? id === table : !players || keys.players === players));

/**
 * @param {TableOption[]} tables
 * @returns {[string, string][]}
 */
export const tableChoices = (tables) => tables.map(({ id, name }) => [id, name]);

/**
 * A table's stacks, and the present one if a link gave another.
 * @param {TableOption | undefined} table
 * @param {string} stack
 * @returns {[string, string][]}
 */
export const stackChoices = (table, stack) =>
  [...new Set([...(table?.stacks ?? []), stack])].filter(Boolean).map((depth) => [depth, `${depth} bb`]);
