"""A table that is in use: it answers requests, saves changes, tells screens and runs timers."""

import asyncio
from collections.abc import Callable
from functools import partial
from random import Random

from msgspec.structs import replace

from lcr import GameError
from lcr.catalogue import ENGLISH, Language
from lcr.game.events import Events
from lcr.table import actions, background, people, replies, requests, views
from lcr.table.changes import THE_TABLE, Change
from lcr.table.errors import Refused, Stale, TooMany
from lcr.table.interfaces import Storage
from lcr.table.permissions import decide
from lcr.table.rights import Presence, check_host
from lcr.table.screen import Screen, View, broadcast
from lcr.table.state import Table
from lcr.table.timer import Timer

MAX_SCREENS = 300
HOST_AWAY_SECONDS = 120.0
RETRY_SECONDS = 5.0


class LiveTable:
    def __init__(self, code: int, table: Table, storage: Storage, luck: Random) -> None:
        self.code = code
        self.table = table
        """The table's state. It is replaced only after the new state has been saved."""
        self.screens: list[Screen] = []
        self.deleted = False
        self.after_change: Callable[[], None] = lambda: None
        """A callback that runs after each change, once the screens have been sent it."""
        self.after_deletion: Callable[[], None] = lambda: None
        self._storage, self._luck = storage, luck
        self._lock = asyncio.Lock()
        self._presence = Presence()
        self._turn_timer, self._host_timer = Timer(), Timer()
        self._host_timer.start(HOST_AWAY_SECONDS, self._mark_host_gone)

    def enter(self, screen: Screen) -> None:
        """Show the table to a new screen. Raises `Refused` if it cannot come in."""
        if self.deleted:
            raise Refused("table.deleted")
        # The limit spares hosts and seated devices, so that watchers cannot lock them out.
        if len(self.screens) >= MAX_SCREENS and not self.table.knows(screen.device):
            raise TooMany("table.too_many_screens", most=MAX_SCREENS)
        self.screens.append(screen)
        if len(self.screens) == 1:
            self._time_the_turn()
        self._update_presence()
        screen.send(self._update((), whole=True)(screen.language))

    def leave(self, screen: Screen) -> None:
        self.screens.remove(screen)
        if not self.screens:
            self._turn_timer.stop()
        self._update_presence()

    async def answer(self, screen: Screen, request: requests.Request) -> None:
        """Grant a screen's request, or tell that screen why not."""
        try:
            if screen.device and isinstance(request, requests.ChangeRequest):
                await self._commit(screen.device, request, screen.language)
            elif isinstance(request, requests.Ping):
                screen.send(replies.Pong())
            elif isinstance(request, requests.Quote):
                screen.send(views.quote(self.table, request.name, screen.language))
            elif isinstance(request, requests.ReadStake):
                screen.send(views.reading(self.table, request.stake, screen.language))
            # The server answers hints and addresses itself. The pocket edition has neither.
            elif isinstance(request, requests.Hint):
                raise Refused("table.no_hint")
            elif isinstance(request, requests.SetAddress):
                raise Refused("table.no_such_address")
            elif screen.device and isinstance(request, requests.Claim):
                await self._claim(screen.device, request)
            elif screen.device and isinstance(request, requests.Decline):
                check_host(self.table, screen.device)
                if request.device in self._presence.claims:
                    self._note_claim(request.device, None)
                    self._turn_down(request.device, "table.claim_declined")
            elif screen.device and isinstance(request, requests.Reclaim):
                if not await self._storage.redeem(self.code, request.key):
                    raise Refused("table.bad_key")
                await self._commit(screen.device, actions.Reclaim(screen.device))
            else:
                raise Refused("table.watching")
        except GameError as error:
            screen.send(views.refusal(error, screen.language))

    def say_goodbye(self, warning: GameError | None = None) -> None:
        """Tell every screen that the table has been deleted, and disconnect it.

        The first host also gets any `warning` that traces of the table are left.
        """
        self.deleted = True
        for screen in self.screens:
            goodbye = views.goodbye(Refused("table.deleted"), screen.language)
            if warning and screen.device == self.table.owner:
                goodbye.message += " " + warning.sentence(screen.language)
            screen.send(goodbye)
        self.close()
        self.after_deletion()

    def close(self) -> None:
        self._turn_timer.stop()
        self._host_timer.stop()
        for screen in self.screens:
            screen.connection.close()

    async def _claim(self, device: str, request: requests.Claim) -> None:
        """Note or withdraw a device's claim on a seat. The host's own claim is granted at once."""
        if request.name is None:
            self._note_claim(device, None)
            return
        claim = people.claim(self.table, device, request, self._presence)
        self._note_claim(device, claim)
        if device == self.table.host:
            try:
                await self._commit(device, requests.Accept(device, claim.name))
            finally:
                self._note_claim(device, None)

    def _note_claim(self, device: str, claim: replies.Claim | None) -> None:
        """Replace this device's claim, and any that an absent device has left on the same seat."""
        waiting, seat = self._presence.waiting, claim and claim.name
        claims = {
            other: each
            for other, each in self._presence.claims.items()
            if other != device and (each.name != seat or each in waiting)
        }
        self._set_presence(
            replace(self._presence, claims=claims | ({device: claim} if claim else {}))
        )

    def _turn_down(self, device: str, reason: str) -> None:
        theirs = (screen for screen in self.screens if screen.device == device)
        broadcast(theirs, partial(views.refusal, Refused(reason), late=True))

    async def _commit(
        self, by: str, request: requests.ChangeRequest, say: Language = ENGLISH
    ) -> None:
        """The one way that a table changes: decide, save, and only then tell anyone."""
        async with self._lock:
            if self.deleted:
                raise Refused("table.deleted")
            action = decide(self.table, by, request, self._presence, self._luck, say)
            change = Change.of(self.table, by, action)
            await self._storage.save(self.code, change)
            if isinstance(action, actions.Delete):
                self.say_goodbye(await self._storage.erase(self.code))
            else:
                self._publish(change)

    def _publish(self, change: Change) -> None:
        before, self.table = self.table, change.table
        if self.table.step != before.step or self.table.wait != before.wait:
            # If the screens show this roll's dice slowly, the next turn's time is extended by that.
            wait = self.table.wait if change.routine else None
            self._time_the_turn(wait and wait + before.suspense)
        if not change.routine and self.table.roles != before.roles:
            self._update_presence(before)
        broadcast(self.screens, self._update(change.entry.events, whole=not change.routine))
        self.after_change()

    def _update(self, events: Events, *, whole: bool) -> View:
        return partial(views.update, self.table, events, self._turn_timer.left, whole)

    def _time_the_turn(self, seconds: float | None = None) -> None:
        """Restart the timer for the next automatic move. With no screen connected, play pauses."""
        self._turn_timer.stop()
        if self.screens and (wait := self.table.wait):
            request = requests.TimeIsUp(self.table.step, wait)
            self._turn_timer.start(
                seconds or wait, lambda: background.start(self._move_by_itself(request))
            )

    async def _move_by_itself(self, request: requests.TimeIsUp) -> None:
        try:
            await self._commit(THE_TABLE, request)
        except Stale:
            pass  # a player moved first, and that move has restarted the timer
        except GameError as error:
            if not self.deleted:
                self._time_the_turn(RETRY_SECONDS)
                broadcast(self.screens, partial(views.refusal, error, late=True))

    def _update_presence(self, before: Table | None = None) -> None:
        """Note who is connected, drop outdated claims on seats, and time the host's absence.

        `before` is the table before the latest change, if a change is the reason for this call.
        A claim is a device's request for a player's seat. It is dropped if that seat has moved to
        another device, or that player has left or come back, since the host's answer might differ.
        """
        before = before or self.table
        devices = dict.fromkeys(screen.device for screen in self.screens if screen.device)
        host, gone = self.table.host, False
        if host in devices:
            self._host_timer.stop()
        elif host != before.host or host in self._presence.devices:
            self._host_timer.start(HOST_AWAY_SECONDS, self._mark_host_gone)
        else:
            gone = self._presence.host_is_gone
        claims = {}
        for device, claim in self._presence.claims.items():
            status = self.table.seat_status(claim.name)
            if device in self.table.barred:
                continue
            is_still_theirs = not claim.was or claim.was in self.table.seats_of(device)
            if status == before.seat_status(claim.name) and is_still_theirs:
                claims[device] = claim
            elif status[0] != device:
                self._turn_down(device, "table.claim_lapsed")
        self._set_presence(Presence(devices, gone, claims))

    def _mark_host_gone(self) -> None:
        self._set_presence(replace(self._presence, host_is_gone=True))

    def _set_presence(self, presence: Presence) -> None:
        """Keep this presence, and send a new `You` to each screen for which something changed."""
        self._presence = presence
        yous = views.you(self.table, presence)
        for screen in self.screens:
            if screen.you != (you := yous[screen.device]):
                screen.you = you
                screen.send(you)
