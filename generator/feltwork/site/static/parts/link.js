// A tool's state, kept after the # of the page's address, where no server sees it.

const FORMAT = 1;

/** A link that cannot be used. Its message is fit to show to the reader. */
export class LinkError extends Error {}

/**
 * The state in the address, or null where there is none or just a heading's anchor.
 * @returns {Record<string, string> | null}
 */
export function readLink() {
  const text = location.hash.slice(1);
  if (!text.includes("=")) return null;
  const { format, ...state } = Object.fromEntries(new URLSearchParams(text));
  if (Number(format) > FORMAT) {
    throw new LinkError("This link was made by a newer version of Feltwork than this site runs.");
  }
  // The format comes last, so a link that was cut short has lost it.
  if (Number(format) !== FORMAT) {
    throw new LinkError("This link is damaged or cut short. Ask for the whole link.");
  }
  return state;
}

/**
 * The address of a page, by default this one, with that state.
 * @param {Record<string, string>} state
 * @param {string} [page]
 */
export function linkTo(state, page = "") {
  const address = new URL(page, location.href);
  const text = new URLSearchParams({ ...state, format: String(FORMAT) }).toString();
  address.hash = text.replaceAll("%2C", ",").replaceAll("%3A", ":").replaceAll("%2F", "/");
  return address.href;
}

/**
 * @param {Record<string, string>} state
 * @param {{keep?: boolean}} [options] keep the old state, for the browser's Back button
 */
export function writeLink(state, { keep = false } = {}) {
  history[keep ? "pushState" : "replaceState"](null, "", linkTo(state));
}
