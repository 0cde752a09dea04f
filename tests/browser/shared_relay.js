/**
 * Stand in for worker.js. Each call has a socket of its own, and closing that cancels it.
 * @param {string} address
 */
export function relay(address) {
  self.onmessage = ({ data: { name, args, ticket } }) => {
    const socket = new WebSocket(address);
    const end = (/** @type {object} */ reply) => {
      if (socket.readyState !== WebSocket.OPEN) return;
      socket.close();
      postMessage(reply);
    };
    socket.onerror = () => postMessage({ crash: "The shared Python cannot be reached." });
    socket.onopen = () => socket.send(JSON.stringify({ name, args }));
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (!("progress" in reply)) return end(reply);
      postMessage(reply);
      fetch(ticket).catch(() => end({}));
    };
  };
  postMessage({ ready: true });
}
