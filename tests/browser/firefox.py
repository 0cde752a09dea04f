"""A stock Firefox, driven over WebDriver BiDi. Playwright needs a patched build of its own."""

import json
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

PATIENCE_S = 240
# With no names to look up, it reaches the test's own server alone.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
}


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers = socket, count(1)
        self.errors = []  # of the console
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._send("session.subscribe", events=["log.entryAdded"], contexts=[self._context])

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        """Its value, which must be JSON or a promise of that."""
        reply = self._send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_S))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def firefox_tab(program, profile):
    """A tab of a headless Firefox, whose profile is made in that empty folder."""
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([program, *flags], **quiet) as process:
        try:
            with connect(_address(profile, process), proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def _address(profile, process):
    """Firefox writes down the port that it chose."""
    note, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + PATIENCE_S
    while not (note.exists() and note.stat().st_size):
        assert process.poll() is None, "Firefox ended as it started"
        assert time.monotonic() < deadline, "Firefox did not start"
        time.sleep(0.1)
    return "ws://{ws_host}:{ws_port}/session".format(**json.loads(note.read_text()))
