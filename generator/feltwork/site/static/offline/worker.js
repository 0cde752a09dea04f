// The service worker. While the server answers, a reader gets what it sends, and otherwise the
// copies that are kept here. site/offline.py adds the call of `serve`.

/**
 * Paths are relative to the top of the site.
 * @typedef {object} Release
 * @property {Record<string, string>} files the fingerprint of each file, by its path
 * @property {string[]} tools the files that the tools need, the most needed first
 */

const worker = /** @type {any} */ (self);
const TOP = new URL("./", worker.location.href);
// Several sites may share a host, and with it the browser's caches.
const CACHE = `feltwork ${TOP.pathname}`;
const PYTHON = "assets/feltwork/python.json";
// Python asks for these by their fingerprints.
const VERSIONED = /^assets\/feltwork\/(modules|package)\//;
const DOWNLOADS_AT_ONCE = 4;
const NOT_KEPT = `This page has not been opened in this browser, and the site cannot be reached.
Pages that you have opened before still work.`;

/**
 * The path of the file that an address names. It is empty for an address outside the site.
 * @param {string} address
 */
function pathOf(address) {
  const { origin, pathname } = new URL(address);
  if (origin !== TOP.origin || !pathname.startsWith(TOP.pathname)) return "";
  return decodeURIComponent(pathname.slice(TOP.pathname.length)).replace(/(^|\/)$/, "$1index.html");
}

/** @param {string} path */
function addressOf(path) {
  const parts = path.replace(/(^|\/)index\.html$/, "$1").split("/");
  return TOP.href + parts.map(encodeURIComponent).join("/");
}

/**
 * As `fingerprint` in site/offline.py.
 * @param {ArrayBuffer} content
 */
async function fingerprint(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content), 0, 6);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The copies of one release. Each is stored under its fingerprint, so releases never mix. */
class Copies {
  #release;

  /** @param {Release} release */
  constructor(release) {
    this.#release = release;
  }

  /** @param {string} path */
  has(path) {
    return Object.hasOwn(this.#release.files, path);
  }

  /** @param {string} path */
  #key(path) {
    return `${addressOf(path)}?${this.#release.files[path]}`;
  }

  async #stored() {
    return (await (await caches.open(CACHE)).keys()).map(({ url }) => url);
  }

  /**
   * @param {Cache} cache
   * @param {string} path
   * @param {Response} response
   */
  async #store(cache, path, response) {
    const content = await response.arrayBuffer();
    // A host may lag behind a release, and nobody would ask for this file again. The others are
    // asked for at each visit, and some hosts rewrite them.
    if (VERSIONED.test(path) && (await fingerprint(content)) !== this.#release.files[path]) {
      throw new Error(`${path} is of another release`);
    }
    // A new response, because a browser shows no page from one that was redirected.
    await cache.put(this.#key(path), new Response(content, { headers: response.headers }));
  }

  /**
   * Download those of the files that are not here yet. It rejects if one cannot be kept.
   * @param {string[]} paths
   * @param {boolean} withTools
   */
  async keep(paths, withTools) {
    const [cache, stored] = [await caches.open(CACHE), new Set(await this.#stored())];
    const wanted = new Set([...paths, ...(withTools ? this.#release.tools : [])]);
    const waiting = [...wanted].filter((path) => this.has(path) && !stored.has(this.#key(path)));
    const download = async () => {
      for (let path; (path = waiting.shift()); ) {
        // What Python has just asked for needs no second download.
        const address = VERSIONED.test(path) ? this.#key(path) : addressOf(path);
        const response = await fetch(address, { cache: "no-cache", priority: "low" });
        if (response.status >= 500) throw new Error(`the server failed on ${path}`);
        // A host may refuse a file for good, and the rest are worth keeping even so.
        if (response.ok) await this.#store(cache, path, response);
      }
    };
    await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
  }

  /** Bring what an earlier release kept up to date. */
  async renew() {
    const paths = (await this.#stored()).map(pathOf);
    await this.keep(paths, paths.includes(PYTHON) && !worker.navigator.connection?.saveData);
  }

  async dropEarlier() {
    const cache = await caches.open(CACHE);
    const earlier = (await this.#stored()).filter((key) => key !== this.#key(pathOf(key)));
    await Promise.all(earlier.map((key) => cache.delete(key)));
  }

  /**
   * @param {{request: Request, waitUntil: (work: Promise<unknown>) => void}} event
   * @param {string} path
   */
  async answer(event, path) {
    const { request } = event;
    const key = this.#key(path);
    // Storage may be blocked, and the site must work without it.
    const cache = await caches.open(CACHE).catch(() => undefined);
    const copy = await cache?.match(key, { ignoreVary: true }).catch(() => undefined);
    // These addresses name one version of a file, so there is nothing to ask the server.
    if (copy && (request.url === key || path.startsWith("assets/feltwork/runtime/"))) return copy;

    const sent = await fetch(request, { cache: "no-cache" }).catch(() => undefined);
    const isOfAnotherRelease = /\?[0-9a-f]{12}$/.test(request.url) && request.url !== key;
    if (isOfAnotherRelease) return sent ?? Response.error();
    if (cache && !copy && sent?.status === 200) {
      event.waitUntil(this.#store(cache, path, sent.clone()).catch(() => {}));
    }
    if (sent && sent.status < 500) return sent;
    const notKept = request.mode === "navigate" && new Response(NOT_KEPT, { status: 503 });
    return copy ?? sent ?? (notKept || Response.error());
  }
}

/** @param {Release} release */
// eslint-disable-next-line no-unused-vars
function serve(release) {
  const copies = new Copies(release);
  /** @type {(name: string, listener: (event: any) => void) => void} */
  const on = (name, listener) => worker.addEventListener(name, listener);

  // If this fails, the earlier release stays, whole, until the next visit.
  on("install", (event) => event.waitUntil(copies.renew().then(() => worker.skipWaiting())));
  on("activate", (event) => event.waitUntil(worker.clients.claim().then(() => copies.dropEarlier())));
  on("fetch", (event) => {
    const path = event.request.method === "GET" && pathOf(event.request.url);
    if (path && copies.has(path)) event.respondWith(copies.answer(event, path));
  });
  // From page.js.
  on("message", (event) => {
    const { addresses, withTools } = event.data;
    // Two tabs would download the same files.
    const keep = () => copies.keep(addresses.map(pathOf), withTools);
    const outcome = (withTools ? navigator.locks.request(CACHE, keep) : keep()).then(
      () => "kept",
      ({ name }) => (name === "QuotaExceededError" ? "full" : "failed"),
    );
    event.waitUntil(outcome.then((word) => event.ports[0].postMessage(word)));
  });
}
