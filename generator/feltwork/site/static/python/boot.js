// Starts Pyodide with the package's files in place. It runs in a worker.

import { inflate, unpack } from "./archive.js";

/**
 * What the site build wrote to python.json. Addresses are relative to that file.
 * @typedef {object} Manifest
 * @property {string} pyodide the runtime's folder; null if the site was built without it
 * @property {string} standard the archive of the standard library
 * @property {string} source the archive of our own modules
 * @property {Record<string, string>} libraries archives, by the module that each provides
 * @property {Record<string, string>} files data files, by the path at which Python finds them
 * @property {string[]} linked the paths of the compiled modules that `import numpy` loads
 * @property {string} fingerprint changes with any of these, and with the scripts of this folder
 */

const MANIFEST = new URL("../python.json", import.meta.url);
export const MODULES = "/modules";
const EIO = 29;

/** A failure that the reader can do something about, in words for the reader. */
export class Unavailable extends Error {}

/** @param {string} what */
export const notDownloaded = (what) =>
  new Unavailable(`${what} could not be downloaded. Check your connection, then try again.`);

/**
 * @template T
 * @param {string | URL} address
 * @param {string} what
 * @param {(response: Response) => Promise<T>} read
 * @param {RequestInit} [options]
 */
async function download(address, what, read, options) {
  try {
    const response = await fetch(new URL(address, MANIFEST), options);
    if (response.ok) return await read(response);
  } catch {
    // A lost connection and an error status get the same message.
  }
  throw notDownloaded(what);
}

/** @returns {Promise<Manifest>} */
export async function readManifest() {
  const manifest = await download(MANIFEST, "Python", (sent) => sent.json(), { cache: "no-cache" });
  if (manifest.pyodide) return manifest;
  throw new Unavailable(
    "This copy of the site was built without Python for the browser, so it shows only the " +
      "examples. To get the live tools, install npm and build the site again.",
  );
}

/** The names of data files that failed to arrive. @type {string[]} */
export const missingFiles = [];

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
      missingFiles.push(path.slice(path.lastIndexOf("/") + 1));
      throw new FS.ErrnoError(EIO);
    }
    node.stream_ops = stream.stream_ops = ordinary;
    FS.writeFile(path, new Uint8Array(request.response));
  };
  node.stream_ops = { ...ordinary, open };
}

/**
 * @param {any} pyodide
 * @param {string} address of a library's archive
 * @param {string} module that it provides
 */
export async function addLibrary(pyodide, address, module) {
  unpack(await download(address, module, inflate), pyodide.FS, MODULES);
  pyodide.pyimport("importlib").invalidate_caches();
}

/**
 * A running Pyodide that can import the package.
 * @param {Manifest} manifest
 * @param {{_makeSnapshot?: true, _loadSnapshot?: Promise<ArrayBuffer>}} [snapshot] see snapshot.js
 */
export async function boot(manifest, snapshot) {
  const folder = new URL(manifest.pyodide, MANIFEST);
  const scripts = Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(new URL(name, folder).href)),
  ).catch(() => []);
  const [memory, , standard, ...archives] = await Promise.all([
    snapshot?._loadSnapshot,
    // Pyodide never settles when its WebAssembly fails to arrive, so fetch that ourselves first.
    // Its own request is then answered from the browser's cache.
    download(new URL("pyodide.asm.wasm", folder), "Python", (sent) => sent.blob()),
    download(manifest.standard, "Python", inflate),
    download(manifest.source, "Feltwork", inflate),
    ...(snapshot ? [download(manifest.libraries.numpy, "numpy", inflate)] : []),
  ]);

  /** Just before Python starts. @this {any} Emscripten's module */
  function onRuntimeInitialized() {
    for (const archive of archives) unpack(archive, this.FS, MODULES);
    for (const [path, address] of Object.entries(manifest.files)) {
      mountOnDemand(this.FS, `${MODULES}/${path}`, address);
    }
    // A snapshot points into these. Loaded first, they are at the same addresses every time.
    for (const path of snapshot ? manifest.linked : []) {
      this.loadDynamicLibrary(`${MODULES}/${path}`, { global: false, nodelete: true }, {});
    }
    // Pyodide makes no room for a snapshot whose memory had grown.
    if (memory) this.growMemory(memory.byteLength);
  }

  const stdLibURL = URL.createObjectURL(new Blob([standard]));
  try {
    const [{ loadPyodide }, { default: createModule }] = await scripts;
    return await loadPyodide({
      indexURL: folder.href,
      // Without this, the loader would turn to a CDN for packages.
      packageBaseUrl: folder.href,
      stdLibURL,
      env: { PYTHONPATH: MODULES },
      createPyodideModule: (/** @type {object} */ settings) =>
        createModule(Object.assign(settings, { onRuntimeInitialized })),
      ...snapshot,
    });
  } catch (cause) {
    const message = "Python could not start. Check your connection, or try a newer browser.";
    throw new Unavailable(message, { cause });
  } finally {
    URL.revokeObjectURL(stdLibURL);
  }
}
