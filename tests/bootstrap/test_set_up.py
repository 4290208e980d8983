"""The set-up, with the real pip and uv, a tiny stand-in for the game, and an index of our own."""

import os
import shutil
import signal
import ssl
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pip
import pytest
from machine import eventually, free_port, posix_only

from bootstrap import installers

ROOT = Path(__file__).parents[2]
PYPROJECT = 'project = {name = "lcr", version = "1", dependencies = ["dice", "numba>=1"]}'
# Like the server, this game looks for Numba in a subprocess that multiprocessing spawns.
GAME = """
import importlib.util, multiprocessing, sys
import dice

def odds():
    return "with" if importlib.util.find_spec("numba") else "without"

def main():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(*sys.argv[1:], pool.apply(odds), "the odds")
"""
PLAYS = "serve with the odds\n"
# These lines turn the real pip into one that lacks the option that version 22.3 added.
OLD_PIP = """
import sys
if "--python" in sys.argv:
    sys.exit("no such option: --python")
__path__ = {path!r}
"""


class Files(SimpleHTTPRequestHandler):
    def send_head(self):
        # A request to a proxy has a whole URL, so dropping its host makes this a proxy too.
        self.path = urlsplit(self.path).path
        index = self.server
        index.asked.append(self.path)
        eventually(lambda: self.path != index.held, 120)
        return self.send_error(403) if self.path == index.forbidden else super().send_head()

    def log_message(self, *_):
        pass


class Index(ThreadingHTTPServer):
    """A package index on loopback, which can forbid one path and delay another."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Files, directory=folder))
        self.folder, self.address = folder, f"127.0.0.1:{self.server_port}"
        self.asked, self.forbidden, self.held = [], None, None
        self.tls = None

    def finish_request(self, request, address):
        with self.tls.wrap_socket(request, server_side=True) if self.tls else request as stream:
            super().finish_request(stream, address)

    def handle_error(self, *_):
        """Print nothing, because some tests interrupt a download."""

    def offer(self, name, files, tag="py3-none-any"):
        shutil.rmtree(folder := self.folder / name, ignore_errors=True)
        folder.mkdir(parents=True)
        about = {
            "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n",
            "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
            "RECORD": "",
        }
        with ZipFile(folder / f"{name}-1-{tag}.whl", "w") as wheel:
            for path, text in about.items():
                wheel.writestr(f"{name}-1.dist-info/{path}", text)
            for path, content in files.items():
                if isinstance(content, Path):
                    wheel.write(content, path)
                else:
                    wheel.writestr(path, content)


class Clone:
    """A copy of the set-up code, in a folder with an awkward name."""

    def __init__(self, parent, index):
        self.folder = parent / "José's games (1) 骰子"
        shutil.copytree(ROOT / "bootstrap", self.folder / "bootstrap")
        shutil.copy(ROOT / "run.py", self.folder)
        (game := self.folder / "src/lcr").mkdir(parents=True)
        (game / "__init__.py").write_text(GAME)
        (game / "__main__.py").write_text("import lcr; lcr.main()")
        (self.folder / "pyproject.toml").write_text(PYPROJECT)
        (self.folder / "requirements-dev.txt").write_text("dice==1\nnumba==1\n")
        self.env = {
            name: text
            for name, text in os.environ.items()
            if not name.startswith(("PIP_", "UV_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE"))
            and not name.upper().endswith(("_PROXY", "_CA_BUNDLE"))
        } | {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"http://{index.address}",
            "PYTHONIOENCODING": "utf-8",
            "UV_NO_CONFIG": "1",
            "XDG_CACHE_HOME": str(self.folder / "run.py"),  # a file, so no cache can be written
        }

    @property
    def python(self):
        return self.folder / Path(installers.PYTHON).relative_to(installers.ROOT)

    @property
    def site(self):
        return next(self.folder.glob(".venv/**/site-packages"))

    @contextmanager
    def started(self, *arguments, **options):
        command = [sys.executable, self.folder / "run.py", *arguments]
        pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(command, env=self.env, encoding="utf-8", **pipes, **options) as game:
            try:
                yield game
            finally:
                game.kill()

    def run(self, *arguments):
        """Return what the game printed, and what the set-up did."""
        with self.started(*arguments) as game:
            return game.communicate()


@pytest.fixture
def index(tmp_path):
    with Index(tmp_path / "index") as index:
        for name in ("dice", "numba", "pip"):
            index.offer(name, {f"{name}.py": ""})
        threading.Thread(target=index.serve_forever, args=[0.05], daemon=True).start()
        yield index
        index.held = None
        index.shutdown()


@pytest.fixture
def clone(tmp_path, index):
    return Clone(tmp_path, index)


def test_it_sets_up_once_and_only_a_developers_own_commands_need_a_pth_file(clone):
    shown, told = clone.run()
    assert (shown, len(told.splitlines())) == (PLAYS, 3)
    clone.folder = clone.folder.rename(clone.folder.with_name("Zoë's games"))
    subprocess.run([clone.python, "-c", "import lcr"], env=clone.env, check=True)
    for file in clone.site.glob("*.pth"):
        assert file.read_bytes().isascii()
        file.unlink()
    assert clone.run("play", "Ana") == ("play Ana with the odds\n", "")


@pytest.mark.slow
def test_it_sets_up_again_after_damage(clone):
    first = clone.run()
    (clone.site / "pip.py").unlink()
    assert clone.run() == first


@pytest.mark.slow
def test_an_editable_install_of_another_folder_gives_way_without_a_download(clone, index, tmp_path):
    clone.run()
    (tmp_path / "lcr.py").write_text("raise SystemExit('another copy')")
    (clone.site / "_editable_impl_left_center_right.pth").write_text(str(tmp_path))
    (clone.folder / ".venv/game.stamp").write_text("an older version's")
    index.asked.clear()
    assert (clone.run()[0], index.asked) == (PLAYS, [])
    subprocess.run([clone.python, "-c", "import lcr"], env=clone.env, check=True)


def test_a_second_launch_waits_for_the_first(clone, index):
    index.held = "/dice/"
    with clone.started() as first:
        eventually(lambda: index.held in index.asked)
        with clone.started() as second:
            assert second.stderr.readline().startswith("Waiting")
            index.held = None
            assert second.communicate() == (PLAYS, "")
        assert first.communicate()[0] == PLAYS


@posix_only
@pytest.mark.parametrize(
    ("how", "status"), [("SIGINT", 130), pytest.param("SIGKILL", -9, marks=pytest.mark.slow)]
)
def test_an_interrupted_set_up_starts_afresh(clone, index, how, status):
    index.held = "/dice/"
    with clone.started(process_group=0) as first:
        eventually(lambda: index.held in index.asked)
        os.killpg(first.pid, getattr(signal, how))
        assert "Traceback" not in first.communicate()[1]
    assert first.returncode == status
    (clone.site / "pip.py").touch()
    (half_installed := clone.site / "dice-1.dist-info").mkdir()
    (half_installed / "METADATA").write_text("Metadata-Version: 2.1\nName: dice\nVersion: 1\n")
    index.held = None
    assert clone.run()[0] == PLAYS


def test_settings_that_would_put_the_packages_elsewhere(clone, tmp_path):
    elsewhere = str(tmp_path / "elsewhere")
    clone.env |= {"PIP_USER": "1", "PIP_TARGET": elsewhere, "PIP_PREFIX": elsewhere}
    assert clone.run()[0] == PLAYS


def test_an_index_that_only_pips_proxy_can_reach(clone, index):
    clone.env["PIP_PROXY"] = f"http://{index.address}"
    clone.env["PIP_INDEX_URL"] = f"http://127.0.0.1:{free_port()}"
    assert clone.run()[0] == PLAYS


@pytest.mark.parametrize(
    "setting", ["PIP_CERT", pytest.param("PIP_TRUSTED_HOST", marks=pytest.mark.slow)]
)
def test_an_index_that_only_pip_trusts(clone, index, tmp_path, setting):
    authority = pytest.importorskip("trustme", reason="only on Linux, with trustme").CA()
    authority.cert_pem.write_to_path(pem := tmp_path / "authority.pem")
    index.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(index.tls)
    clone.env["PIP_INDEX_URL"] = f"https://{index.address}"
    clone.env[setting] = str(pem) if setting == "PIP_CERT" else index.address
    assert clone.run()[0] == PLAYS


def test_an_old_pip(clone, tmp_path):
    (old := tmp_path / "old/pip").mkdir(parents=True)
    source = Path(pip.__file__).read_text("utf-8") + OLD_PIP.format(path=pip.__path__)
    (old / "__init__.py").write_text(source, "utf-8")
    clone.env["PYTHONPATH"] = str(old.parent)
    assert clone.run()[0] == PLAYS


def test_where_pip_has_no_settings_uv_installs(clone, index):
    def real_uv():
        for file in distribution("uv").files:
            if file.suffix == ".py":
                yield str(file), file.locate()
            elif file.stem == "uv":
                yield f"uv-1.data/scripts/{file.name}", file.locate()

    # With no settings pip cannot find our index, so give it uv beforehand.
    index.offer("uv", dict(real_uv()))
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", clone.folder / ".venv"])
    install = [sys.executable, "-m", "pip", "--python", clone.python, "install", "uv", "pip"]
    subprocess.run(install, env=clone.env, check=True)
    clone.env["UV_DEFAULT_INDEX"] = clone.env["HTTPS_PROXY"] = clone.env.pop("PIP_INDEX_URL")
    shown, told = clone.run()
    assert (shown, len(told.splitlines())) == (PLAYS, 2)
    assert (clone.site / "numba-1.dist-info/INSTALLER").read_text() == "uv"
    for folder in (clone.folder, index.folder):  # free the space of two copies of uv
        shutil.rmtree(folder)


@pytest.mark.parametrize("obstacle", ["a 403", pytest.param("no wheel", marks=pytest.mark.slow)])
def test_without_numba_it_goes_on_and_tries_again(clone, index, obstacle):
    if obstacle == "a 403":
        index.forbidden = "/numba/"
    else:
        index.offer("numba", {"numba.py": ""}, tag="py3-none-another_computer")
    shown, told = clone.run()
    assert (shown, len(told.splitlines())) == ("serve without the odds\n", 3)
    assert "numba" in Path(told.partition("The reason is in ")[2].strip()).read_text("utf-8")
    index.forbidden = None
    index.offer("numba", {"numba.py": ""})
    assert clone.run()[0] == PLAYS


def test_a_failure_shows_pips_reason_and_blames_only_a_lost_connection(clone, index):
    index.forbidden = "/dice/dice-1-py3-none-any.whl"
    shown, told = clone.run()
    assert not shown
    assert "403" in told
    assert told.endswith("The set-up failed, for the reason above.\n")
    clone.env |= {"PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}", "PIP_RETRIES": "1"}
    assert clone.run()[1].endswith("Check the internet connection, and try again.\n")


def test_a_folder_that_cannot_be_written_in(clone):
    (clone.folder / ".cache").touch()  # a file in the way, because permissions do not stop root
    assert clone.run()[1].endswith("Copy this folder to one that you can write in.\n")
