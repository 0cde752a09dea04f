// The worker that runs the feltwork package on Pyodide. Only client.js talks to it.

/**
 * What the site build wrote to python.json. Addresses are relative to that file.
 * @typedef {object} Manifest
 * @property {string | null} pyodide the runtime's folder; null if the site was built without it
 * @property {string} source the archive of our own modules
 * @property {Record<string, string>} libraries archives, by the module that each provides
 * @property {Record<string, string>} files data files, by the path at which Python finds them
 */

const MANIFEST = new URL("../python.json", import.meta.url);
const MODULES = "/modules";
const EIO = 29;
const ASK_EVERY_MS = 100;

/** A failure that the reader can do something about, in words for the reader. */
class Unavailable extends Error {}

/** @param {string} what */
const notDownloaded = (what) =>
  new Unavailable(`${what} could not be downloaded. Check your connection, then try again.`);

/**
 * @param {string | URL} address
 * @param {string} what
 * @param {RequestInit} [options]
 */
async function download(address, what, options) {
  try {
    const response = await fetch(new URL(address, MANIFEST), options);
    if (response.ok) return await response.arrayBuffer();
  } catch {
    // A lost connection and an error status get the same message.
  }
  throw notDownloaded(what);
}

/** The data file that failed to arrive during the current call, if any. */
let missingFile = "";

/**
 * Make a file that is downloaded when Python first opens it, so that a page pays only for the
 * data that it reads. Opening cannot wait for a promise, hence the synchronous request.
 * @param {any} FS Emscripten's file system
 * @param {string} path
 * @param {string} address
 */
function mountOnDemand(FS, path, address) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, "");
  const { node } = FS.lookupPath(path);
  const ordinary = node.stream_ops;
  const open = (/** @type {any} */ stream) => {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(address, MANIFEST), false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      // The status stays 0.
    }
    if (request.status !== 200) {
      missingFile = path.slice(path.lastIndexOf("/") + 1);
      throw new FS.ErrnoError(EIO);
    }
    node.stream_ops = stream.stream_ops = ordinary;
    FS.writeFile(path, new Uint8Array(request.response));
  };
  node.stream_ops = { ...ordinary, open };
}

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

/** @param {URL} folder */
async function loadRuntime(folder) {
  // Pyodide never settles when its WebAssembly fails to arrive, so fetch that ourselves first.
  // Its own requests are then answered from the browser's cache.
  await Promise.all(
    ["pyodide.asm.wasm", "python_stdlib.zip"].map((name) =>
      download(new URL(name, folder), "Python"),
    ),
  );
  try {
    const { loadPyodide } = await import(new URL("pyodide.mjs", folder).href);
    // Without packageBaseUrl, the loader would turn to a CDN for packages.
    return await loadPyodide({ indexURL: folder.href, packageBaseUrl: folder.href });
  } catch {
    throw new Unavailable("Python could not start. Check your connection, or try a newer browser.");
  }
}

async function start() {
  const listing = await download(MANIFEST, "Python", { cache: "no-cache" });
  const manifest = /** @type {Manifest} */ (JSON.parse(new TextDecoder().decode(listing)));
  if (!manifest.pyodide) {
    throw new Unavailable(
      "This copy of the site was built without Python for the browser, so it shows only the " +
        "examples. To get the live tools, install npm and build the site again.",
    );
  }
  const [pyodide, source] = await Promise.all([
    loadRuntime(new URL(manifest.pyodide, MANIFEST)),
    download(manifest.source, "Feltwork"),
  ]);
  pyodide.unpackArchive(source, "zip", { extractDir: MODULES });
  for (const [path, address] of Object.entries(manifest.files)) {
    mountOnDemand(pyodide.FS, `${MODULES}/${path}`, address);
  }
  pyodide.pyimport("sys").path.append(MODULES);
  const { answer } = pyodide.pyimport("feltwork.web.dispatch");

  /**
   * @param {{name: string, args: string, ticket: string}} job
   * @returns {Promise<object>}
   */
  return async function call(job) {
    missingFile = "";
    const reply = JSON.parse(answer(job.name, job.args, reporter(job.ticket)));
    if (missingFile) throw notDownloaded(missingFile);
    const library = manifest.libraries[reply.needs];
    if (!library) return reply;
    const archive = await download(library, reply.needs);
    pyodide.unpackArchive(archive, "zip", { extractDir: MODULES });
    pyodide.pyimport("importlib").invalidate_caches();
    delete manifest.libraries[reply.needs];
    return call(job);
  };
}

/** @param {unknown} error */
function fail(error) {
  if (error instanceof Unavailable) {
    postMessage({ error: { kind: "unavailable", message: error.message } });
  } else {
    postMessage({ crash: String(error) });
  }
}

start().then((call) => {
  onmessage = ({ data }) => call(data).then((reply) => postMessage(reply), fail);
  postMessage({ ready: true });
}, fail);
