"""run.py: old Pythons, Ctrl-C on Windows, and the set-up against a small index of our own."""

import ast
import os
import shutil
import signal
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

import pytest
from machine import posix_only

ROOT = Path(__file__).parents[2]

# A tiny project that stands in for the game. It depends on Numba, and has its own build backend so
# that nothing needs to be downloaded.
PYPROJECT = """
build-system = {requires = [], build-backend = "backend", backend-path = ["."]}
project = {name = "lcr", version = "1", dependencies = ["numba"]}
"""
BACKEND = """
import os, shutil
def build_editable(folder, *_):
    return os.path.basename(shutil.copy("lcr-1-py3-none-any.whl", folder))
"""
GAME = """
import importlib.util, sys
print(*sys.argv[1:], "with" if importlib.util.find_spec("numba") else "without", "the odds")
"""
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


def wheel(folder, name, files, tag="py3-none-any", needs=""):
    folder.mkdir(parents=True, exist_ok=True)
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{needs}",
        "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        "RECORD": "",
    }
    with ZipFile(folder / f"{name}-1-{tag}.whl", "w") as archive:
        for path, text in about.items():
            archive.writestr(f"{name}-1.dist-info/{path}", text)
        for path, content in files.items():
            if isinstance(content, Path):
                archive.write(content, path)
            else:
                archive.writestr(path, content)


class Clone:
    """A copy of the set-up code with a local package index, which only pip is configured to use."""

    def __init__(self, parent):
        self.folder, self.index = parent / "Ana's games (1)", parent / "index"
        shutil.copytree(ROOT / "bootstrap", self.folder / "bootstrap")
        shutil.copy(ROOT / "run.py", self.folder)
        (self.folder / "pyproject.toml").write_text(PYPROJECT)
        (self.folder / "backend.py").write_text(BACKEND)
        (self.folder / "requirements-dev.txt").write_text("numba==1\n")
        wheel(self.folder, "lcr", {"lcr.py": GAME}, needs="Requires-Dist: numba\n")
        self.offer("pip", {"pip.py": ""})
        self.offer("uv", dict(self._real_uv()))
        self.env = {
            **{name: text for name, text in os.environ.items() if name[:3] not in ("PIP", "UV_")},
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": self.index.as_uri(),
            "UV_NO_CONFIG": "1",
            "XDG_CACHE_HOME": str(self.folder / "run.py"),  # a file, so no cache can be written
        }

    @staticmethod
    def _real_uv():
        for file in distribution("uv").files:
            if file.suffix == ".py":
                yield str(file), file.locate()
            elif file.stem == "uv":
                yield f"uv-1.data/scripts/{file.name}", file.locate()

    def offer(self, name, files, **options):
        wheel(self.index / name, name, files, **options)
        links = [f'<a href="{file.name}"></a>' for file in (self.index / name).glob("*.whl")]
        (self.index / name / "index.html").write_text("".join(links))

    def run(self, *arguments):
        command = [sys.executable, self.folder / "run.py", *arguments]
        return subprocess.run(command, env=self.env, capture_output=True, text=True)


@pytest.fixture
def clone(tmp_path):
    yield Clone(tmp_path)
    shutil.rmtree(tmp_path)  # free the space of two copies of uv


def test_it_sets_up_once_and_again_after_a_move_or_damage(clone):
    clone.offer("numba", {"numba.py": ""})
    first, second = clone.run(), clone.run("play", "Ana")
    assert first.stdout == "serve with the odds\n"
    assert "2 of 2" in first.stderr
    assert (second.stdout, second.stderr) == ("play Ana with the odds\n", "")
    clone.folder = clone.folder.rename(clone.folder.with_name("Desktop"))
    assert "Ready" in clone.run().stderr
    # Damage the environment, as an interrupted set-up would.
    next(clone.folder.glob(".venv/**/site-packages/pip.py")).unlink()
    assert "Ready" in clone.run().stderr


def test_with_no_wheel_of_numba_it_goes_on_without_the_odds(clone):
    clone.offer("numba", {"numba.py": ""}, tag="py3-none-another_computer")
    done = clone.run()
    assert done.stdout == "serve without the odds\n"
    assert "Going on without the odds" in done.stderr


def test_a_failed_download_is_explained_and_costs_no_odds(clone):
    clone.offer("numba", {"numba.py": ""})
    next(clone.index.glob("numba/*.whl")).unlink()
    done = clone.run()
    assert (done.returncode, done.stdout) == (1, "")
    assert "Check the internet connection" in done.stderr
    assert "Traceback" not in done.stderr
    clone.offer("numba", {"numba.py": ""})
    assert clone.run().stdout == "serve with the odds\n"
