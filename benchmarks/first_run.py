"""Times the set-up from a fresh clone to the first page, with run.py and with plain pip.

Each run clones the last commit, and downloads every package again. It ignores this computer's
settings for pip, because run.py is faster where there are none.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parents[1]
RUNS = 3
SERVE = ["serve", "--no-browser", "--host", "127.0.0.1", "--port", "0", "--data", "data"]
# The base Python behind this virtual environment, which is what a new user would start with.
PYTHON = Path(sys.executable).resolve()


def with_run_py(**_):
    return [PYTHON, "run.py"]


def with_pip(**there):
    python = there["cwd"] / ".venv/bin/python"
    subprocess.run([PYTHON, "-m", "venv", ".venv"], check=True, **there)
    install = ["install", "--quiet", "--constraint", "requirements-dev.txt", "--editable", "."]
    subprocess.run([python, "-m", "pip", *install], check=True, **there)
    return [python, "-m", "lcr"]


def seconds_to_the_first_page(set_up, **settings):
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        env = {name: text for name, text in os.environ.items() if not name.startswith("PIP_")}
        env |= {"PIP_CONFIG_FILE": os.devnull, "XDG_CACHE_HOME": f"{folder}/cache", **settings}
        there = {"cwd": clone, "env": env, "stderr": subprocess.DEVNULL}
        started = time.perf_counter()
        command = [*set_up(**there), *SERVE]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **there) as server:
            try:
                (address,) = re.findall(r"http://[\d.:]+", server.stdout.readline())
                with build_opener(ProxyHandler({})).open(address, timeout=30) as page:
                    assert b"Open a table" in page.read()
                return time.perf_counter() - started
            finally:
                server.terminate()


def one_of_each():
    """The methods alternate, so that a busy machine or network favours none."""
    return (
        seconds_to_the_first_page(with_pip),
        seconds_to_the_first_page(with_run_py),
        seconds_to_the_first_page(with_run_py, PIP_RETRIES="5"),
    )


def main():
    runs = [one_of_each() for _ in range(RUNS)]
    pip, ours, configured = map(statistics.median, zip(*runs, strict=True))
    print(f"Baseline: venv and pip {pip:6.1f} s")
    print(f"python run.py          {ours:6.1f} s, {ours / pip:.2f} of the baseline")
    print(f"  with a pip setting   {configured:6.1f} s, {configured / pip:.2f} of the baseline")
    print("Each run:", *(f"{ours / pip:.2f}" for pip, ours, _ in runs))


if __name__ == "__main__":
    main()
