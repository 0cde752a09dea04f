"""`python generator/verify.py [FOLDER...]` is `feltwork verify`, with nothing installed."""

import sys

from feltcheck.course import main

if __name__ == "__main__":
    sys.exit(main())
