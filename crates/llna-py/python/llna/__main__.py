"""The ``llna`` command."""

import signal
import sys

from llna._native import run_command


def main() -> int:
    """Runs the command with this process's arguments, and returns its exit status."""
    # Python's handler only sets a flag, which the command never looks at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["llna", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
