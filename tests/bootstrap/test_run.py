"""run.py: old Pythons, and Ctrl-C on Windows."""

import ast
import os
import signal
import subprocess
import sys
from pathlib import Path

from machine import posix_only

ROOT = Path(__file__).parents[2]

# A stand-in for a game that asks a question on Ctrl-C before it stops.
ASKS_FIRST = """
import time
try:
    print(flush=True)
    while True:
        time.sleep(0.01)
except KeyboardInterrupt:
    print(input("Stop?\\n"))
    exit(7)
"""


def test_an_old_python_is_told_where_to_get_a_new_one(tmp_path):
    source = (ROOT / "run.py").read_text("utf-8")
    ast.parse(source, feature_version=(3, 4))
    # Run in an empty folder, to prove that the message does not need bootstrap/, which an old
    # Python could not import.
    command = [sys.executable, "-c", f"import sys; sys.version_info = (3, 8, 18)\n{source}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Left Center Right needs Python 3.11 or later")


@posix_only
def test_on_windows_ctrl_c_is_left_to_the_game():
    """Windows sends Ctrl-C to every process of a console. A signal to the group imitates that."""
    script = (
        "import sys; from bootstrap import commands; commands.WINDOWS = True;"
        f"commands._game = lambda _: [sys.executable, '-c', {ASKS_FIRST!r}]; commands.main([])"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=ROOT, process_group=0, text=True, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.stdout.readline() == "Stop?\n"
        assert process.poll() is None
        assert process.communicate("yes\n") == ("yes\n", "")
    assert process.returncode == 7
