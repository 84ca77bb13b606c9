"""`python -m mien` is the `mien` command."""

import sys

from mien.cli import main

if __name__ == "__main__":
    sys.exit(main())
