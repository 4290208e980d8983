"""Sends one table its odds: chances during a round, then its story and the next forecast."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from lcr import GameError, NoOdds, Round
from lcr.chances.answers import Hint, Odds
from lcr.chances.story import Story, Trail, thin
from lcr.journal.errors import Damaged, DiskFailed, as_damage
from lcr.server import odds_jobs
from lcr.server.limits import RateLimit
from lcr.server.odds_worker import Workers
from lcr.server.storage import GroupCommit
from lcr.table import background, odds_views, views
from lcr.table.errors import Refused, Stale, TooMany
from lcr.table.live import LiveTable
from lcr.table.screen import Screen, View, broadcast
from lcr.table.state import Table

MAX_STORY_CHANGES = 20_000
"""A round gets no story if the table has changed more often than this since its deal."""
# A story is computed in small jobs, so that other tables never wait long. This is the most work in
# one job, counted as positions times players.
_SEATS_A_JOB = 300

log = logging.getLogger(__name__)


class LiveOdds:
    """Keeps a table's screens supplied with the odds for the table's latest version.

    At most one task computes chances, stories and forecasts at a time. If the table changes
    meanwhile, the outdated result is dropped and the task moves on to the latest version.
    """

    def __init__(self, live: LiveTable, storage: GroupCommit, workers: Workers) -> None:
        self._live, self._storage = live, storage
        self._quick, self._slow = workers
        self._following: asyncio.Task[None] | None = None
        self._hints: dict[Screen, asyncio.Task[None]] = {}
        self._version = -1
        self._sent: list[View] = []
        self._story: tuple[tuple[int, Round | None], Story] | None = None
        self._advice: tuple[Round, Hint] | None = None
        live.after_change = self._follow

    def greet(self, screen: Screen) -> None:
        """Send a newly connected screen the current odds, and compute them if they are missing."""
        if self._version == self._live.table.version:
            for view in self._sent:
                screen.send(view(screen.language))
        self._follow()

    def hint(self, screen: Screen, rate_limit: RateLimit) -> None:
        """Compute a hint in the background, so that the screen's next request is not delayed.

        If this screen is already waiting for a hint, the new request is ignored.
        """
        _waiting_wild(self._live.table)
        if screen not in self._hints:
            rate_limit.spend()
            self._hints[screen] = task = background.start(self._hint(screen))
            task.add_done_callback(lambda _: self._hints.pop(screen))

    def stop(self) -> None:
        for task in filter(None, (self._following, *self._hints.values())):
            task.cancel()

    async def _hint(self, screen: Screen) -> None:
        try:
            async with self._slow.turn(self):
                table = self._live.table
                round = _waiting_wild(table)
                if not (self._advice and self._advice[0] == round):
                    self._advice = round, await self._slow.work(odds_jobs.hint, round)
            hint = self._advice[1]
            screen.send(odds_views.advice(table.step, round.player, hint, screen.language))
        except GameError as error:
            screen.send(views.refusal(error, screen.language, late=True))
        except Exception:  # answer the waiting screen, and let `background` log the bug
            screen.send(views.refusal(TooMany("server.odds_busy"), screen.language, late=True))
            raise

    @property
    def _behind(self) -> bool:
        return self._live.table.version != self._version and self._live.table.options.odds

    def _follow(self) -> None:
        if self._behind and not self._following:
            self._following = background.start(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._behind:
                version = self._live.table.version
                try:
                    await self._work_out()
                except TooMany:  # the subprocess died, so retry after its restart delay
                    self._version = -1
                except NoOdds as error:
                    if not self._live.table.evening.playing:
                        with suppress(Stale):
                            self._tell(partial(odds_views.no_forecast, error))
                except Stale:
                    pass
                except Exception:
                    # The same question would fail again, so give up until the table changes.
                    log.exception("A table's odds could not be worked out.")
                    self._version = max(self._version, version)
        finally:
            self._following = None

    async def _work_out(self) -> None:
        async with self._quick.turn(self):
            table = self._live.table
            self._version, self._sent = table.version, []
            if not table.options.odds or table.evening.terms.score_only:
                return
            if round := table.evening.playing:
                odds = await self._quick.work(odds_jobs.chances, round)
                self._tell(partial(odds_views.chances, table.step, odds))
                return
        evening = table.evening
        if (
            evening.round
            and evening.round.rolls
            and table.version - table.dealt <= MAX_STORY_CHANGES
        ):
            # If the round cannot be read back, send no chart of it. The journal has logged the
            # cause, and the table's next change tries again.
            with suppress(DiskFailed, Damaged):
                if not (self._story and self._story[0] == _story_key(table)):
                    self._story = _story_key(table), await self._retell(evening.round, table)
                self._tell(partial(odds_views.story, table.step, self._story[1]))
        if not table.why_no_deal:
            async with self._quick.turn(self):
                self._check_fresh()
                forecast = await self._quick.work(odds_jobs.forecast, table)
            self._tell(partial(odds_views.forecast, forecast))

    async def _retell(self, finished: Round, table: Table) -> Story:
        """Rebuild a finished round from the journal, and compute the odds along its course.

        Raises `Stale` if the round is replaced meanwhile. Other changes, such as a payment or a new
        player, do not affect the story, so they do not interrupt the work.
        """

        def check_wanted() -> None:
            if _story_key(self._live.table) != _story_key(table):
                raise Stale("table.stale")

        trail = Trail(finished)
        async for entries in self._storage.pages(self._live.code, table, after=table.dealt - 1):
            check_wanted()
            with as_damage("journal.partly_damaged"):
                for entry in entries:
                    trail.hear(entry.events)
        if trail.rounds[-1:] != [finished]:  # a rescued history can have gaps
            raise Damaged("journal.partly_damaged")
        rounds, points = thin(trail.rounds), list[Odds]()
        while some := rounds[len(points) :][: _SEATS_A_JOB // len(finished.players)]:
            async with self._quick.turn(self):
                check_wanted()
                points += await self._quick.work(odds_jobs.story, some)
        return Story(rounds, points)

    def _tell(self, view: View) -> None:
        self._check_fresh()
        self._sent.append(view)
        broadcast(self._live.screens, view)

    def _check_fresh(self) -> None:
        if self._live.table.version != self._version:
            raise Stale("table.stale")


def _story_key(table: Table) -> tuple[int, Round | None]:
    """Return the cache key of the table's story.

    The step alone is not enough, because renaming a player changes the round but not the step.
    """
    return table.step, table.evening.round


def _waiting_wild(table: Table) -> Round:
    round = table.evening.playing
    if not (table.options.odds and round and round.wilds):
        raise Refused("table.no_hint")
    return round
