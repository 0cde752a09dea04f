"""`python -m feltwork.engine.calibration`: the command line of `grading/calibration/`."""

from .grading.calibration.command import main

if __name__ == "__main__":
    main()
