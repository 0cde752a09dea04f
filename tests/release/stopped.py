"""Run a command, and kill it with no warning just before its Nth touch of a folder.

python stopped.py FOLDER N ARGUMENT…
"""

import itertools
import os
import signal
import sys

from feltwork.cli.app import main


def kill_before(folder, last):
    touches = itertools.count()

    def watch(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        changes = writes or event in ("os.rename", "os.remove", "os.rmdir", "os.mkdir")
        if changes and str(arguments[0]).startswith(folder) and next(touches) == last:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)


if __name__ == "__main__":
    kill_before(sys.argv[1], int(sys.argv[2]))
    main(sys.argv[3:])
