"""Check that the pinned game installs from wheels on each kind of computer.

It needs the package index. Run it from the project's folder: `python -m tools.check_wheels`.
"""

import subprocess
import sys
import tomllib
from typing import NamedTuple

from packaging import tags
from packaging.pylock import PackageWheel, Pylock
from packaging.utils import parse_wheel_filename

from bootstrap.environment import optional_packages
from bootstrap.installers import PINS, ROOT

PYTHONS = range(11, 16)
NEVER = range(0)
SYSTEMS = {"win32": "Windows", "darwin": "Darwin", "linux": "Linux"}


class Computer(NamedTuple):
    name: str
    system: str
    machine: str
    """The `platform_machine` that markers see. A 32-bit Python may report a 64-bit machine."""
    platforms: list[str]
    odds: range
    """The minor versions of Python 3 for which this computer should get Numba, and so the odds."""
    compiles: frozenset[str] = frozenset()
    """The packages that have no wheel for this computer, and are built with its C compiler."""
    pip: bool = True
    """Whether `pip install .` should work here. If not, run.py drops the optional packages."""


def mac(machine: str) -> list[str]:
    return list(tags.mac_platforms((12, 0), machine))


def glibc(machine: str) -> list[str]:
    """Return the manylinux platform tags that work on Debian 11, Ubuntu 20.04 and later."""
    versions = ["1", "2010", "2014", *(f"_2_{minor}" for minor in range(5, 32))]
    return [f"manylinux{version}_{machine}" for version in versions]


def musl(machine: str) -> list[str]:
    return [f"musllinux_1_{minor}_{machine}" for minor in (1, 2)]


MSGSPEC = frozenset({"msgspec"})
COMPUTERS = [
    Computer("Windows", "win32", "AMD64", ["win_amd64"], PYTHONS),
    Computer("Windows on ARM", "win32", "ARM64", ["win_arm64"], range(12, 15)),
    Computer("Mac", "darwin", "arm64", mac("arm64"), PYTHONS),
    Computer("Intel Mac", "darwin", "x86_64", mac("x86_64"), range(11, 14)),
    Computer("Linux", "linux", "x86_64", glibc("x86_64"), PYTHONS),
    Computer("Linux on ARM", "linux", "aarch64", glibc("aarch64"), PYTHONS),
    Computer("Alpine", "linux", "x86_64", musl("x86_64"), NEVER, pip=False),
    Computer("Alpine on ARM", "linux", "aarch64", musl("aarch64"), NEVER, pip=False),
    Computer("32-bit Windows", "win32", "x86", ["win32"], NEVER, MSGSPEC),
    Computer("32-bit Linux", "linux", "i686", glibc("i686"), NEVER, MSGSPEC),
    Computer("32-bit Raspberry Pi", "linux", "armv7l", glibc("armv7l"), NEVER, MSGSPEC),
    Computer("32-bit Python, 64-bit Windows", "win32", "AMD64", ["win32"], NEVER, MSGSPEC, False),
]


def resolve() -> Pylock:
    """Resolve the game's dependencies, pip and uv for all platforms, and list all their wheels."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--system-certs"]
    command += ["--universal", f"--python-version=3.{PYTHONS[0]}", "--format=pylock.toml"]
    command += ["--constraints", PINS, "pyproject.toml", "-"]
    lock = subprocess.check_output(command, cwd=ROOT, input="pip\nuv", encoding="utf-8")
    return Pylock.from_dict(tomllib.loads(lock))


def wheels_on(computer: Computer, minor: int, lock: Pylock) -> dict[str, bool]:
    """Map each package that this computer and Python would install to whether it has a wheel."""
    environment = {
        "sys_platform": computer.system,
        "platform_system": SYSTEMS[computer.system],
        "platform_machine": computer.machine,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.0",
    }
    python, abi = (3, minor), f"cp3{minor}"
    fitting = {
        *tags.cpython_tags(python, [abi], computer.platforms),
        *tags.compatible_tags(python, abi, computer.platforms),
    }
    return {
        package.name: any(_tags_of(wheel) & fitting for wheel in package.wheels or ())
        for package in lock.packages
        if not package.marker or package.marker.evaluate(environment)
    }


def _tags_of(wheel: PackageWheel) -> frozenset[tags.Tag]:
    return parse_wheel_filename(wheel.filename)[-1]


def faults_of(computer: Computer, minor: int, wheels: dict[str, bool]) -> list[str]:
    lacking, optional = {name for name in wheels if not wheels[name]}, set(optional_packages())
    dropped = set() if computer.pip else optional
    faults = [f"no wheel of {name}" for name in sorted(lacking - dropped - computer.compiles)]
    has_odds = "numba" in wheels and not lacking & optional
    if has_odds != (minor in computer.odds):
        faults.append("odds that the docs do not list" if has_odds else "no odds")
    return [f"{computer.name}, Python 3.{minor}: {fault}" for fault in faults]


def main() -> None:
    lock, faults = resolve(), list[str]()
    for computer in COMPUTERS:
        for minor in PYTHONS:
            faults += faults_of(computer, minor, wheels_on(computer, minor, lock))
    if faults:
        sys.exit("\n".join(faults))
    print(f"The game resolves on {len(COMPUTERS)} kinds of computer, with {len(PYTHONS)} Pythons.")


if __name__ == "__main__":
    main()
