/**
 * Answer the calls that arrive on a socket, as worker.js would. An empty message cancels one.
 * @param {string} address
 */
export async function host(address) {
  const { python } = await import(new URL("python/client.js", location).href);
  const socket = new WebSocket(address);
  const send = (/** @type {object} */ reply) => socket.send(JSON.stringify(reply));
  let running, traceback;
  // The caller's page logs it, and so the test that caused it fails.
  console.error = (text) => (traceback = text);
  socket.onmessage = async ({ data }) => {
    if (!data) return running.abort();
    const { name, args } = JSON.parse(data);
    [running, traceback] = [new AbortController(), undefined];
    const options = { signal: running.signal, onProgress: (progress) => send({ progress }) };
    try {
      send({ result: await python.call(name, JSON.parse(args), options) });
    } catch ({ kind, message, field, cause }) {
      send({ error: { kind, message, field, cause, traceback } });
    }
  };
  python.start();
}
