// Calls the functions of feltwork.web, which run in a worker so that the page never freezes.

/**
 * A call that the site build has made already, from the page's `examples`.
 * @typedef {{label: string, call: string, args: Record<string, any>, result: any}} Example
 */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] cancels the call
 * @property {boolean} [interrupt] whether cancelling stops a running call: at its next report of
 *   progress, or failing that by restarting Python. If false, the call runs to its end unheard.
 * @property {(progress: any) => void} [onProgress] gets what the function passes to `progress`
 */

/**
 * @typedef {object} Job
 * @property {string} name
 * @property {string} args
 * @property {(result: any) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {CallOptions["onProgress"]} onProgress
 */

/** How long a cancelled call has to stop by itself. Restarting Python takes longer still. */
const GRACE_MS = 2500;

/** A failed call. Its message is fit to show to the reader. */
export class CallError extends Error {
  /**
   * @param {object} error
   * @param {"input" | "unavailable" | "fault"} error.kind
   * @param {string} error.message
   * @param {string} [error.field] of bad input, as "ranges.oop" or "stacks[1]"
   * @param {string} [error.cause] the message without its field
   */
  constructor({ kind, message, field, cause }) {
    super(message, { cause });
    this.kind = kind;
    this.field = field;
  }
}

/** @type {Example[]} */
export const examples = JSON.parse(document.getElementById("fw-examples")?.textContent ?? "[]");

/**
 * JSON with sorted keys, so that equal arguments give equal text.
 * @param {unknown} value
 */
export function canonical(value) {
  return JSON.stringify(value, (_, part) =>
    part?.constructor === Object
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

/** One Python, which takes calls in order. It fires "change" when its `state` does. */
export class Python extends EventTarget {
  /** @type {"stopped" | "loading" | "ready" | "busy"} */
  state = "stopped";
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job[]} The first is running while the state is "busy". */
  #jobs = [];
  /** An address that exists for as long as the running call is wanted. */
  #ticket = "";
  #grace = 0;

  /** Begin loading, so that the first call waits less. */
  start() {
    if (this.#worker) return;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => {
      const message = "Python could not start. Check your connection, then try again.";
      this.#giveUp(new CallError({ kind: "unavailable", message }));
    };
    this.#enter("loading");
  }

  /**
   * Call a function of feltwork.web. A call that equals one of the page's examples is answered
   * at once, without Python.
   * @param {string} name as "ledger.show"
   * @param {Record<string, any>} args its keyword arguments
   * @param {CallOptions} [options]
   * @returns {Promise<any>} rejects with a CallError, or with the signal's reason
   */
  async call(name, args, options = {}) {
    options.signal?.throwIfAborted();
    const key = canonical(args);
    const known = examples.find((each) => each.call === name && canonical(each.args) === key);
    return known ? structuredClone(known.result) : this.#queue(name, args, options);
  }

  /**
   * Work an example out for nobody, so that what it needs is loaded before the reader's first
   * change. A failure is left for a real call to meet and report.
   * @param {Example} example
   */
  rehearse({ call, args }) {
    this.#queue(call, args, {}).catch(() => {});
  }

  /**
   * @param {string} name
   * @param {Record<string, any>} args
   * @param {CallOptions} options
   */
  #queue(name, args, { signal, interrupt = true, onProgress }) {
    return new Promise((resolve, reject) => {
      const job = { name, args: JSON.stringify(args), resolve, reject, onProgress };
      signal?.addEventListener("abort", () => this.#cancel(job, signal.reason, interrupt));
      this.#jobs.push(job);
      this.start();
      if (this.state === "ready") this.#next();
    });
  }

  /** @param {any} message */
  #receive({ ready, progress, result, error, crash }) {
    if (ready) return this.#next();
    if (progress !== undefined) return this.#jobs[0].onProgress?.(progress);
    if (crash) {
      console.error(crash);
      const message = "Python stopped, perhaps for lack of memory. Try something smaller.";
      return this.#giveUp(new CallError({ kind: "fault", message }));
    }
    if (this.state === "loading") return this.#giveUp(new CallError(error));
    if (error?.traceback) console.error(error.traceback);
    const job = this.#jobs.shift();
    if (error) job?.reject(new CallError(error));
    else job?.resolve(result);
    this.#next();
  }

  #next() {
    clearTimeout(this.#grace);
    const [job] = this.#jobs;
    this.#ticket ||= URL.createObjectURL(new Blob());
    if (job) this.#worker?.postMessage({ name: job.name, args: job.args, ticket: this.#ticket });
    this.#enter(job ? "busy" : "ready");
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   * @param {boolean} interrupt
   */
  #cancel(job, reason, interrupt) {
    const running = this.state === "busy" && this.#jobs[0] === job;
    job.reject(reason);
    job.onProgress = undefined;
    if (!running) {
      this.#jobs = this.#jobs.filter((other) => other !== job);
    } else if (interrupt) {
      URL.revokeObjectURL(this.#ticket);
      this.#ticket = "";
      this.#grace = setTimeout(() => this.#restart(), GRACE_MS);
    }
  }

  #restart() {
    this.#jobs.shift();
    this.#stop();
    this.start();
  }

  /** @param {CallError} error */
  #giveUp(error) {
    for (const job of this.#jobs.splice(0)) job.reject(error);
    this.#stop();
  }

  #stop() {
    clearTimeout(this.#grace);
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#enter("stopped");
  }

  /** @param {Python["state"]} state */
  #enter(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

/** The page's Python. Work that should run beside it needs a `new Python()` of its own. */
export const python = new Python();
