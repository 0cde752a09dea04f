"""`python generator/generate.py [FOLDER...]` does what `feltwork generate` does."""

import sys

from feltwork.cli.app import main

if __name__ == "__main__":
    main(["generate", *sys.argv[1:]])
