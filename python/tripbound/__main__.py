"""The command line, which is the same code as the program that Cargo installs."""

import os
import signal
import sys

from . import _native


def main() -> None:
    """Runs the command in `sys.argv`, and exits with its status."""
    # The command answers Ctrl-C itself, and keeps its best so far.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    for name in _native.solver_variables():
        del os.environ[name]
    sys.exit(_native.command_line(["tripbound", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
