"""The speed of the odds, beside a scalar C simulator timed in the same run.

Run `python benchmarks/odds.py`. It needs `cc` and a Unix, and takes about two minutes.
"""

import os
import resource
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lcr import Rules
from lcr.odds import odds, warm_up

REPEATS = 5
# Waits for the command and prints its peak memory. A child of this process would inherit ours.
MEASURED = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss

SIMULATIONS = [
    ("Classic", 3, Rules()),
    ("Classic", 4, Rules()),
    ("Classic", 8, Rules()),
    ("Classic", 20, Rules()),
    ("Classic", 100, Rules()),
    ("Dot to win", 8, Rules(dot_to_win=True)),
    ("Wild", 8, Rules(wild=True)),
    ("Wild", 100, Rules(wild=True)),
    ("1 chip", 8, Rules(chips=1)),
    ("20 chips", 8, Rules(chips=20)),
    ("20 chips", 100, Rules(chips=20)),
]
COMMANDS = [
    "--method exact --players 6",
    "--method exact --players 7",
    "--method exact --players 8",
    "--method exact --players 7 --wild",
    "--method exact --players 7 --dot-to-win",
    "--method exact --players 6 --chips 5",
    "--players 12",
    "--players 100 --chips 20",
]
CALLS = [
    ("`odds(8, games=1000)`", partial(odds, 8, games=1000)),
    ("`odds([0, 2, 0, 0, 1, 0, 0, 0, 2, 0])`", partial(odds, [0, 2, 0, 0, 1, 0, 0, 0, 2, 0])),
    ("`odds(10, effort=0.03, threads=1)`", partial(odds, 10, effort=0.03, threads=1)),
]


def seconds(work, clock=time.perf_counter):
    start = clock()
    work()
    return clock() - start


def children_time():
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def baseline_rate(baseline, players):
    games = 4_000_000 // players
    command = [baseline, str(players), str(games)]
    play = partial(subprocess.run, command, check=True, capture_output=True)
    return games / seconds(play, children_time)


def simulations(baseline):
    heading("Rules", "Players", "Games a second", "Baseline, classic", "Ratio")
    for name, players, rules in SIMULATIONS:
        games = odds(players, rules, method="simulation", effort=0.4, seed=0).games
        play = partial(odds, players, rules, games=games, threads=1)
        # The two take turns, and each keeps its best, so that a busy machine favours neither.
        rates = [
            (games / seconds(play, time.process_time), baseline_rate(baseline, players))
            for _ in range(REPEATS)
        ]
        ours, theirs = map(max, zip(*rates, strict=True))
        shown = (f"{float(f'{rate:.3g}'):,.0f}" for rate in (ours, theirs))
        row(name, players, *shown, f"{ours / theirs:.1f}×")


def two_threads(baseline):
    """Two copies of the baseline show how much of a second core this machine really has."""

    def copies(count):
        command = [baseline, "8", str(1_000_000 // count)]
        for copy in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(count)]:
            copy.wait()

    plays = [partial(odds, 8, games=15_000_000, threads=count) for count in (1, 2)]
    plays += [partial(copies, count) for count in (1, 2)]
    times = [[seconds(play) for play in plays] for _ in range(2 * REPEATS)]
    one, two, alone, together = map(min, zip(*times, strict=True))
    print(f"\nTwo threads run {one / two:.2f}× as fast as one.")
    print(f"Two copies of the baseline run {alone / together:.2f}× as fast as one.")


def command(baseline, options, label="", **environment):
    lcr = [sys.executable, "-m", "lcr", "odds", *options.split()]
    start = time.perf_counter()
    peak = subprocess.check_output(
        [sys.executable, "-c", MEASURED, *lcr], env=os.environ | environment
    )
    took = time.perf_counter() - start
    millions = took * baseline_rate(baseline, 8) / 1e6
    row(f"`{options}`{label}", f"{took:.1f}", f"{int(peak) / MEGABYTE:.0f}", f"{millions:.1f}")


def main():
    warm_up()
    with TemporaryDirectory() as folder:
        baseline, source = Path(folder, "baseline"), Path(__file__).with_name("odds_baseline.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", baseline], check=True)
        simulations(baseline)
        two_threads(baseline)
        heading("`lcr odds`", "Seconds", "MB", "Baseline's million eight-player games meanwhile")
        for options in COMMANDS:
            command(baseline, options)
        command(baseline, "--players 6", ", compiling first", NUMBA_CACHE_DIR=folder)
    heading("Call", "Milliseconds")
    for name, call in CALLS:
        row(name, f"{1000 * min(seconds(call) for _ in range(REPEATS)):.1f}")


if __name__ == "__main__":
    main()
