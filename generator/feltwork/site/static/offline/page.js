// Prepares for the next visit: has this page kept for use offline, and from a lesson or a tool,
// the tools too, with a snapshot from which Python starts sooner.

import { python } from "../python/client.js";

const SERVICE_WORKER = new URL("../../../service-worker.js", import.meta.url);
const SNAPSHOT_WORKER = new URL("../python/snapshot-worker.js", import.meta.url);
const FULL = "This browser's storage is full, so the site may not work offline.";
const BLOCKED = "This browser does not let the site store itself, so it works only online.";
const note = Object.assign(document.createElement("div"), { id: "fw-kept" });

/** Resolves when Python has nothing to do, so that the reader's own work comes first. */
async function idle() {
  while (python.state === "loading" || python.state === "busy") {
    await new Promise((resolve) => python.addEventListener("change", resolve, { once: true }));
  }
}

/**
 * @param {boolean} withTools
 * @returns {Promise<"kept" | "full" | "failed">}
 */
async function keep(withTools) {
  // A first visit was loaded with no service worker, and a picture may wait to be scrolled to.
  const addresses = [
    location.href,
    ...performance.getEntriesByType("resource").map(({ name }) => name),
    ...[...document.querySelectorAll("img"), ...document.querySelectorAll("iframe")].map(
      ({ src }) => src,
    ),
  ].filter(Boolean);
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active?.postMessage({ addresses, withTools }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

async function makeSnapshot() {
  const worker = new Worker(SNAPSHOT_WORKER, { type: "module" });
  await new Promise((resolve) => (worker.onmessage = worker.onerror = resolve));
  worker.terminate();
}

/**
 * A download that failed is tried again by the next page, and needs no word.
 * @param {Awaited<ReturnType<typeof keep>>} outcome
 * @param {string} ifKept
 */
function tell(outcome, ifKept) {
  if (outcome !== "failed") note.textContent = outcome === "kept" ? ifKept : FULL;
}

async function keepAll() {
  const outcome = await keep(false);
  tell(outcome, "This page works offline.");
  const isWanted = document.getElementById("fw-offline")?.dataset.keep === "tools";
  if (!isWanted || outcome === "full" || /** @type {any} */ (navigator).connection?.saveData) return;
  await idle();
  const [withTools] = await Promise.all([keep(true), makeSnapshot()]);
  tell(withTools, "This page and the tools work offline.");
}

addEventListener("load", async () => {
  // Browsers offer no service worker over plain HTTP.
  if (!isSecureContext) return;
  document.querySelector(".md-copyright")?.append(note);
  try {
    await navigator.serviceWorker.register(SERVICE_WORKER);
  } catch (error) {
    // Any other error means that its script did not arrive.
    if (error instanceof DOMException || !("serviceWorker" in navigator)) note.textContent = BLOCKED;
    return;
  }
  navigator.serviceWorker.addEventListener("controllerchange", keepAll);
  // After a hard reload the worker is active, but does not control this page.
  if ((await navigator.serviceWorker.getRegistration())?.active) keepAll();
});
