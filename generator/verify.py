"""`python generator/verify.py [FOLDER...]` is `feltwork verify`, with nothing installed.

Without Feltwork's dependencies it cannot draw the pages again, and its report says so.
"""

import sys

from feltcheck.course import main

if __name__ == "__main__":
    try:
        from feltwork.sheets.redraw import redraw
    except ImportError:
        sys.exit(main())
    sys.exit(main(redraw))
