"""pytest's hooks for what is left out: the slow tests, and those that the machine cannot run."""

from collections import Counter
from pathlib import Path

from machine import NAMESPACES, NEEDS, POCKET_PARTS, in_ci

from bootstrap import installers
from bootstrap.programs import find, packages_of

PYTHON = Path(installers.PYTHON).relative_to(installers.ROOT)


def is_the_quick_run(config):
    asked = config.option
    return not (in_ci() or asked.markexpr or asked.keyword or asked.file_or_dir)


def pytest_collection_modifyitems(config, items):
    if is_the_quick_run(config):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


def pytest_terminal_summary(terminalreporter):
    skips, missing = Counter(), set()
    for report in terminalreporter.stats.get("skipped", []):
        reason = report.longrepr[-1].removeprefix("Skipped: ")
        skips[report.fspath, reason] += 1
        if reason.startswith(NEEDS):
            missing.update(reason.removeprefix(NEEDS).split(", "))
    if skips:
        terminalreporter.section("skipped tests", yellow=True)
    for (file, reason), count in sorted(skips.items()):
        terminalreporter.line(f"{count} in {file}: {reason}")
    if missing:
        terminalreporter.line(f"To add them: {remedy(missing)}")
    if is_the_quick_run(terminalreporter.config):
        terminalreporter.line(
            "The slow tests were left out. To run them: python run.py test -m slow"
        )


def remedy(missing):
    programs, steps = sorted(missing - {NAMESPACES, POCKET_PARTS}), []
    if programs and find("apt-get"):
        steps.append(f"sudo apt-get install {' '.join(packages_of(programs))}")
    elif programs == ["chromium"]:
        steps.append(f"{PYTHON} -m playwright install chromium")
    elif programs:
        return f"install {', '.join(programs)} with this system's package manager"
    if POCKET_PARTS in missing:
        steps.append(f"{PYTHON} -m lcr.pocket.parts")
    # The options stop pytest from writing cache files, which would be owned by root.
    if NAMESPACES in missing:
        steps.append(f"sudo {PYTHON} -B -m pytest -p no:cacheprovider tests/page/test_networks.py")
    return " && ".join(steps)
