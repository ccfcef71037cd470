"""Run the Windows build in a new Wine prefix, installing a Windows Python if needed."""

import os
import shutil
import subprocess
import sys
from argparse import REMAINDER, ArgumentParser
from contextlib import ExitStack
from pathlib import Path

from tools.harness.xvfb import VirtualDisplay
from tools.release.wine.prefix import REQUIRED_PROGRAMS, WinePrefix, to_windows_path
from tools.release.wine.python import ensure_windows_python

_JOB_ARGUMENTS = {
    "test": ["-m", "pytest", "-m", "not packaging and not wine and not release"],
    "zip": ["-m", "tools.release.bundle", "--zip"],
    "python": [],
}


def main() -> int:
    parser = ArgumentParser("python -m tools.release.wine", description=__doc__)
    job_help = "run the tests, make the zip, or run Python on your own display"
    parser.add_argument("job", choices=_JOB_ARGUMENTS, help=job_help)
    parser.add_argument(
        "arguments", nargs=REMAINDER, help="for pytest, tools.release.bundle or Python"
    )
    options = parser.parse_args()
    if missing := [tool for tool in (*REQUIRED_PROGRAMS, "Xvfb") if not shutil.which(tool)]:
        sys.exit(f"Not installed: {', '.join(missing)}. See docs/development/packaging.md.")
    python = ensure_windows_python()
    command = ["wine", str(python), *_JOB_ARGUMENTS[options.job], *options.arguments]
    with ExitStack() as stack:
        environment = dict(os.environ)
        if options.job != "python":
            environment = stack.enter_context(VirtualDisplay()).environment
        environment |= stack.enter_context(WinePrefix(environment)).variables
        # PyInstaller finds Python's libraries on PATH, which conda's activation would set.
        environment["WINEPATH"] = to_windows_path(python.parent / "Library" / "bin")
        # Under Wine, Python cannot start if its output is a file.
        process = subprocess.Popen(
            command,
            env=environment,
            cwd=Path(__file__).parents[3],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert process.stdout
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
        return process.wait()


if __name__ == "__main__":
    sys.exit(main())
