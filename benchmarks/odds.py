"""The speed of the odds, beside a scalar C simulator and release 1.0.0, timed in the same run.

Run `python benchmarks/odds.py`. It needs `cc`, git and a Unix, and takes about eight minutes.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from lcr import Round, Rules, auto_move
from lcr.chances.answers import Z95
from lcr.chances.story import thin
from lcr.odds import warm_up
from lcr.server import odds_jobs

HERE = Path(__file__).parent
RELEASE = "22c8d97"
REPEATS = 3
# A small Python program that runs a command and prints its peak memory. A direct child of the
# benchmark would inherit the benchmark's own peak.
MEASURED = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
# ru_maxrss counts bytes on macOS, and kilobytes on Linux.
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10

CLASSIC = [(10, 1e-5), (12, 1e-5), (20, 2e-5), (33, 2e-5), (100, 2e-5)]
VARIANTS = [
    ("--players 10 --wild", 1e-5),
    ("--players 10 --dot-to-win", 1e-5),
    ("--players 100 --wild", 1e-4),
    ("--players 17 --chips 5 --three-wilds win", 5e-5),
    ("--players 8 --chips 20", 2e-5),
    ("--players 10 --three-wilds pot", 2e-4),
]
COMMANDS = [
    "--players 6",
    "--players 7",
    "--players 8 --method exact",
    "--players 12",
    "--players 15",
    "--players 20",
    "--players 100 --chips 20",
]
BEST_PLAY = ["--players 6 --wild --best-play", "--players 8 --wild --best-play"]
ROUNDS = [
    ("6", 6, Rules()),
    ("10", 10, Rules()),
    ("10, Wild", 10, Rules(wild=True)),
    ("100", 100, Rules()),
    ("100, Wild", 100, Rules(wild=True)),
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


def rounded(number):
    return f"{float(f'{number:.2g}'):,g}" if number < 1e6 else f"{float(f'{number:.2g}'):,.0f}"


def command(options, repeats=REPEATS, **environment):
    """Run `lcr odds`, and return its median seconds, its peak megabytes and its JSON answer."""
    lcr = [sys.executable, "-m", "lcr", "odds", "--json", "--seed", "1", *options.split()]
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        said = subprocess.check_output(
            [sys.executable, "-c", MEASURED, *lcr],
            env=os.environ | environment,
            stderr=subprocess.DEVNULL,
        )
        times.append(time.perf_counter() - start)
    answer, peak = said.splitlines()
    return statistics.median(times), int(peak) / MEGABYTE, json.loads(answer)


def plain_games(answer, error):
    """Return how many games a plain simulation, with no endgame table, needs for this error."""
    return Z95**2 * max(chance * (1 - chance) for chance in answer["win"]) / error**2


def against_c(baseline):
    heading("Players", "Error", "Seconds", "The C baseline would take", "Times sooner")
    for players, error in CLASSIC:
        ours, _, answer = command(f"--players {players} --error {error} --threads 1")
        games = 10_000_000 // players
        play = partial(subprocess.run, [baseline, str(players), str(games)], capture_output=True)
        a_game = min(seconds(play, children_time) for _ in range(REPEATS)) / games
        theirs = a_game * plain_games(answer, error)
        row(players, error, f"{ours:.1f}", f"{rounded(theirs)} s", rounded(theirs / ours))


def against_release(release):
    heading("`lcr odds`", "Error", "Seconds", "1.0.0 would take", "Times sooner")
    for options, error in VARIANTS:
        ours, _, answer = command(f"{options} --error {error} --threads 1")
        start, _, _ = release(f"{options} --games 1")
        took, _, sample = release(f"{options} --threads 1", 1)
        # enough games for about four seconds
        games = int(sample["games"] * 4 / max(0.3, took - start))
        took, _, _ = release(f"{options} --threads 1 --games {games}", 1)
        theirs = start + (took - start) * plain_games(answer, error) / games
        row(f"`{options}`", error, f"{ours:.1f}", f"{rounded(theirs)} s", rounded(theirs / ours))


def commands(release, folder):
    def cells(took, megabytes, answer):
        error = f"{answer['error']:.0e}" if answer["games"] else "exact"
        return f"{took:.1f} s, {megabytes:.0f} MB, {error}"

    heading("`lcr odds`", "Now", "1.0.0")
    for options in COMMANDS:
        row(f"`{options}`", cells(*command(options)), cells(*release(options)))
    for options in BEST_PLAY:
        row(f"`{options}`", cells(*command(options, 1)), "")
    first = [
        cells(*run("--players 12", 1, NUMBA_CACHE_DIR=f"{folder}/{name}"))
        for name, run in (("now", command), ("then", release))
    ]
    row("`--players 12`, compiling first", *first)


def at_the_table():
    heading("Players", "First answer", "Then: median, worst", "Widest error", "The story")
    for name, players, rules in ROUNDS:
        trail, luck = [Round.deal(map("P{}".format, range(players)), rules)], Random(0)
        while not trail[-1].over:
            trail.append(trail[-1].play(auto_move(trail[-1], luck))[0])
        rounds = thin(trail)
        first = seconds(partial(odds_jobs.chances, rounds[0]))
        times = [1000 * seconds(partial(odds_jobs.chances, round)) for round in rounds]
        error = max(odds_jobs.chances(round).error for round in rounds)
        story = seconds(partial(odds_jobs.story, rounds), time.process_time)
        then = f"{rounded(statistics.median(times))} ms, {rounded(max(times))} ms"
        row(name, f"{first:.2f} s", then, f"{error:.0e}", f"{rounded(story)} s")


def main():
    warm_up()
    with TemporaryDirectory() as folder:
        baseline = Path(folder, "baseline")
        compiler = ["cc", "-O3", "-march=native", HERE / "odds_baseline.c", "-o", baseline]
        subprocess.run(compiler, check=True)
        source = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=HERE.parent)
        subprocess.run(["tar", "-x", "-C", folder], input=source, check=True)
        release = partial(command, PYTHONPATH=f"{folder}/src")
        against_c(baseline)
        against_release(release)
        commands(release, folder)
    at_the_table()


if __name__ == "__main__":
    main()
