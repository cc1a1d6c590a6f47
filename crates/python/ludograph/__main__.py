"""The `ludograph` command."""

import os
import signal
import sys
import sysconfig
from pathlib import Path
from typing import NoReturn

from ._engine import run_command


def program() -> Path:
    """Where pip has put the command."""
    folders = [sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))]
    folders.insert(0, sysconfig.get_path("scripts"))
    files = [
        Path(folder, "ludograph" + (sysconfig.get_config_var("EXE") or "")) for folder in folders
    ]
    return next(filter(Path.exists, files), files[0])


def main() -> NoReturn:
    """Runs the command on this process's arguments."""
    # Python's own handler would only note a Ctrl-C, for when the engine returns.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # An orderly exit would leave the process to threads that may be blocked on a pipe.
    os._exit(run_command(["ludograph", *sys.argv[1:]], program()))


if __name__ == "__main__":
    main()
