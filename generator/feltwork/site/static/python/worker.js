// The worker that runs the feltwork package on Pyodide. Only client.js talks to it.

import { addLibrary, boot, missingFiles, notDownloaded, readManifest, Unavailable } from "./boot.js";
import { discard, restore } from "./snapshot.js";

const ASK_EVERY_MS = 100;

/**
 * Whether the page has revoked a call's ticket. Running Python cannot hear a message, and shared
 * memory needs headers that static hosts do not send; but it can ask whether an address exists.
 * @param {string} ticket
 */
function isRevoked(ticket) {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

/**
 * What Python's `progress` calls. It returns true if the call should stop.
 * @param {string} ticket
 */
function reporter(ticket) {
  let asked = performance.now();
  return (/** @type {string} */ text) => {
    postMessage({ progress: JSON.parse(text) });
    if (performance.now() - asked < ASK_EVERY_MS) return false;
    asked = performance.now();
    return isRevoked(ticket);
  };
}

async function start() {
  const manifest = await readManifest();
  const pyodide = (await restore(manifest)) ?? (await boot(manifest));
  const { answer } = pyodide.pyimport("feltwork.web.dispatch");
  const libraries = { ...manifest.libraries };

  /**
   * @param {{name: string, args: string, ticket: string}} job
   * @returns {Promise<object>}
   */
  return async function call(job) {
    const reply = JSON.parse(answer(job.name, job.args, reporter(job.ticket)));
    const [missingFile] = missingFiles.splice(0);
    if (missingFile) throw notDownloaded(missingFile);
    if (!libraries[reply.needs]) return reply;
    await addLibrary(pyodide, libraries[reply.needs], reply.needs);
    delete libraries[reply.needs];
    return call(job);
  };
}

/** @param {unknown} error */
async function fail(error) {
  if (error instanceof Unavailable) {
    postMessage({ error: { kind: "unavailable", message: error.message } });
  } else {
    await discard();
    postMessage({ crash: String(error) });
  }
}

start().then((call) => {
  onmessage = ({ data }) => call(data).then((reply) => postMessage(reply), fail);
  postMessage({ ready: true });
}, fail);
