// Finds a node of the preflop library: among those that the build wrote, or else by asking Python.

import { CallError, python } from "../../python/client.js";

/** @typedef {{table: string, stack: string, line: string}} State */
/** @typedef {import("../../parts/grid.js").Action & {token: string}} Action */

/**
 * `ChartView` in feltwork/web/views/charts.py. Each row has a number for each of the 169 hands.
 * @typedef {object} Chart
 * @property {string} line
 * @property {string} moves
 * @property {string} problem
 * @property {{seat: string, line: string, actions: (Action & {line: string, is_played: boolean})[]}[]} turns
 * @property {string} title
 * @property {string[]} cautions
 * @property {StrategyRows | null} strategy
 * @property {{seat: string, share: number, weights: number[], text: string}[]} ranges
 * @property {string} command
 */

/**
 * @typedef {object} StrategyRows
 * @property {string} seat
 * @property {number[]} weights
 * @property {(Action & {share: number, combos: number, shares: number[], ev: number[], error: number})[]} actions
 * @property {{label: string, text: string}[]} copies
 */

const ASSETS = new URL("../../", import.meta.url);

/** The last file that was asked for. @type {{address: string, charts: Promise<Chart[]>} | undefined} */
let kept;

/**
 * @param {string} address
 * @returns {Promise<Chart[]>}
 */
async function download(address) {
  try {
    const response = await fetch(new URL(address, ASSETS));
    return await new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).json();
  } catch {
    if (kept?.address === address) kept = undefined;
    const message = "The charts could not be downloaded. Check your connection, then try again.";
    throw new CallError({ kind: "unavailable", message });
  }
}

/**
 * @param {State} state
 * @param {string} address of the file for its table and stack
 * @param {AbortSignal} signal
 * @returns {Promise<Chart>} rejects with a CallError, or with the signal's reason
 */
export async function findChart(state, address, signal) {
  if (kept?.address !== address) kept = { address, charts: download(address) };
  const charts = await kept.charts;
  const ready = charts.find(({ line, moves }) => state.line === line || state.line === moves);
  return ready ?? python.call("charts.show", state, { signal, interrupt: false });
}
