"""Times the library and `lcr play`, against the simplest Python that does a similar job."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from random import Random

import pexpect

import lcr

LCR = [sys.executable, "-m", "lcr"]


def median_seconds(work, runs=9):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def run(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def first_prompt():
    """Run `lcr play` to its first prompt, in a pseudo-terminal so that it also saves the game."""
    with (
        tempfile.TemporaryDirectory() as folder,
        pexpect.spawn(LCR[0], [*LCR[1:], "play", "Ana", "Ben", "Mia", "--data", folder]) as game,
    ):
        game.ptyproc.delayafterclose = 0.005
        game.expect_exact("press Enter")


def bare_loop(players, rolls):
    """Play the baseline game, on a mutable list with no checks, events or ledger."""
    luck, chips, seat = Random(0), [0], 0
    for _ in range(rolls):
        if chips.count(0) >= len(chips) - 1:
            chips = [3] * players
        while not chips[seat := (seat + 1) % players]:
            pass
        for face in luck.choices("LCR...", k=min(chips[seat], 3)):
            chips[seat] -= face != "."
            chips[(seat + 1) % players] += face == "L"
            chips[seat - 1] += face == "R"


def play_on(evening, moves):
    luck = Random(0)
    for _ in range(moves):
        evening, _events = evening.play(lcr.auto_move(evening, luck))
    return evening


def report(what, seconds, baseline, unit="ms"):
    scale = {"ms": 1e3, "µs": 1e6}[unit]
    print(f"{what:52}{seconds * scale:8.1f} {unit}{seconds / baseline:7.1f}× the baseline")


def main():
    print("Baseline: starting Python.")
    python = median_seconds(lambda: run(sys.executable, "-c", "pass"))
    report("python -c pass", python, python)
    report("lcr --help", median_seconds(lambda: run(*LCR, "--help")), python)
    report("lcr play, to the first prompt", median_seconds(first_prompt), python)
    big = [*LCR, "play", "--bots", "100", "--chips", "20", "--auto", "--json", "--seed", "1"]
    rolls = json.loads(run(*big).splitlines()[-2])["rolls"]
    report(
        f"100 players, 20 chips, as JSON ({rolls} rolls)", median_seconds(lambda: run(*big)), python
    )

    print("Baseline: a bare loop over a list, for each roll.")
    moves = 20_000
    for players, rules in [(6, lcr.Rules()), (6, lcr.Rules(wild=True)), (100, lcr.Rules())]:
        evening = lcr.Evening.of([f"P{n}" for n in range(players)], lcr.Terms(rules=rules))
        bare = median_seconds(lambda n=players: bare_loop(n, moves)) / moves
        trials = {f"a move at {players} players{', Wild' if rules.wild else ''}": evening}
        if (players, rules.wild) == (6, False):
            while evening.ledger.played < 1000:
                evening = play_on(evening, 50)
            trials["the same after 1,000 rounds"] = evening
        for what, start in trials.items():
            report(what, median_seconds(lambda e=start: play_on(e, moves)) / moves, bare, "µs")


if __name__ == "__main__":
    main()
