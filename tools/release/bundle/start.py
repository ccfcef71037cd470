"""Entry point of the bundled executable."""

import sys
from multiprocessing import freeze_support

from montecarlo.__main__ import main

if __name__ == "__main__":
    freeze_support()  # A spawned worker runs this executable, and must not open a window.
    sys.exit(main())
