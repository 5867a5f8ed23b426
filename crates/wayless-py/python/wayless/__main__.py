"""The `wayless` command."""

import signal
import sys

from ._wayless import _run


def main() -> int:
    """Runs the command, and gives its exit status."""
    # Python's own handler would wait for the Rust code to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _run(["wayless", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
