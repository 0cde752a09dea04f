"""A static file server on this machine, as plain as any host's."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        path = Path(self.translate_path(getattr(self, "path", "/")))
        self.server.asked.add(path / "index.html" if path.is_dir() else path)

    def handle(self):
        # A page may be closed while it is still loading.
        with suppress(ConnectionError):
            super().handle()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # past the default 5, a connection waits for a second

    def __init__(self, folder, port):
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.asked = set()  # the paths of the files


@contextmanager
def serving(folder, port=0):
    with _Server(folder, port) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
