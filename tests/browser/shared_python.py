"""One Python in Chromium that answers many tests' pages, since starting one takes seconds.

It is the site's own client and worker, in a page of its own. A test's page keeps its client, and
gets a worker that only relays. They meet on a socket here, because browser contexts share nothing.
"""

import threading
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

HERE = Path(__file__).parent
CANCEL = ""


@contextmanager
def shared_python(page):
    """Run it in `page`, which lies beside python.json. Gives the text of the relaying worker."""
    idle = SimpleQueue()  # holds the host's socket between calls

    def connect(socket):
        if socket.request.path == "/host":
            idle.put(socket)
            socket.wait_closed()
            return
        for job in socket:
            host = idle.get()
            try:
                _relay(job, socket, host)
            finally:
                idle.put(host)

    with serve(connect, "127.0.0.1", 0, compression=None, max_size=None, ping_interval=None) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        address = f"ws://127.0.0.1:{hub.socket.getsockname()[1]}"
        page.add_script_tag(content=_script("host", address), type="module")
        yield _script("relay", address)
        page.close()


def _script(part, address):
    return f"{(HERE / f'shared_{part}.js').read_text()}{part}('{address}/{part}');"


def _relay(job, caller, host):
    host.send(job)
    for reply in host:
        is_last = not reply.startswith('{"progress"')
        try:
            caller.send(reply)
        except ConnectionClosed:
            if not is_last:
                host.send(CANCEL)
        if is_last:
            return
