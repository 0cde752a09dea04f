// Python's memory with NumPy and every call imported. Restoring it is far quicker than starting.
//
// Each browser makes its own, once a release, because it fits only the engine that made it.
// Pyodide marks snapshots as experimental, so test_offline.py tries them on the pinned version.

import { boot, missingFiles, MODULES } from "./boot.js";

/** @typedef {import("./boot.js").Manifest} Manifest */

const HERE = new URL("./", import.meta.url);
const CACHE = `feltwork snapshot ${HERE.pathname}`;
// With less, the snapshot would crowd out the offline copies, or the reader's own progress.
const ROOM_BYTES = 120e6;
// The calls that draw a worksheet need a library that is loaded later.
const IMPORTS = `
import contextlib, gc, importlib, pkgutil, numpy
from feltwork.web import calls, dispatch
for found in pkgutil.iter_modules(calls.__path__):
    with contextlib.suppress(ModuleNotFoundError):
        importlib.import_module(f"{calls.__name__}.{found.name}")
gc.freeze()
`;
const WAKE = "import importlib, random; importlib.invalidate_caches(); random.seed()";

/** @param {Manifest} manifest */
function keyOf({ fingerprint }) {
  return `${HERE}?${new URLSearchParams({ fingerprint, engine: navigator.userAgent })}`;
}

/** @param {Manifest} manifest */
const stored = (manifest) => caches.match(keyOf(manifest), { cacheName: CACHE });

/**
 * Make this release's snapshot in place of any other, unless it is there.
 * @param {Manifest} manifest
 */
export function save(manifest) {
  // Of two tabs, the second waits and then finds it.
  return navigator.locks.request(CACHE, async () => {
    if (await stored(manifest)) return;
    await discard();
    const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
    if (quota - usage < ROOM_BYTES) return;
    const snapshot = new Response(await make(manifest));
    await (await caches.open(CACHE)).put(keyOf(manifest), snapshot);
  });
}

/** @param {Manifest} manifest */
async function make(manifest) {
  const pyodide = await boot(manifest, { _makeSnapshot: true });
  pyodide.runPython(IMPORTS);
  const unlinked = Object.keys(pyodide._module.LDSO.loadedLibsByName).filter(
    (path) => path.endsWith(".so") && !manifest.linked.includes(path.slice(MODULES.length + 1)),
  );
  const lacking = [...unlinked, ...missingFiles];
  if (lacking.length) throw new Error(`A snapshot would lack ${lacking.join(", ")}.`);
  return pyodide.makeMemorySnapshot();
}

/**
 * A Pyodide from the snapshot, or nothing if there is none that works.
 * @param {Manifest} manifest
 */
export async function restore(manifest) {
  try {
    const snapshot = await stored(manifest);
    if (!snapshot) return undefined;
    const pyodide = await boot(manifest, { _loadSnapshot: snapshot.arrayBuffer() });
    pyodide.runPython(WAKE);
    return pyodide;
  } catch (error) {
    console.warn("Python's snapshot was of no use.", error);
    await discard();
    return undefined;
  }
}

export async function discard() {
  // There are no caches over plain HTTP, and storage may be blocked.
  await globalThis.caches?.delete(CACHE).catch(() => {});
}
