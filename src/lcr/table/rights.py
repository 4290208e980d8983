"""Which device may act for which player. The checks raise `Refused`."""

from collections import Counter
from collections.abc import Collection, Mapping

from msgspec import Struct

from lcr import Evening
from lcr.money.amounts import sizes_of
from lcr.table.actions import Action
from lcr.table.applying import apply
from lcr.table.errors import Refused, Stale
from lcr.table.replies import Claim
from lcr.table.state import Table


class Presence(Struct, frozen=True):
    """Who is connected to a table and what they are waiting for. None of this is stored."""

    devices: Collection[str] = ()
    """The devices that are connected."""
    host_is_gone: bool = False
    """Whether the host has been disconnected for so long that a player may take over."""
    claims: Mapping[str, Claim] = {}
    """The seat that each device has asked the host for, with the oldest claim first."""

    @property
    def waiting(self) -> list[Claim]:
        """The claims of connected devices. The others are kept in case a page is only reloading."""
        return [claim for device, claim in self.claims.items() if device in self.devices]


def may_sit(table: Table, device: str) -> bool:
    return device == table.host or not (table.options.locked or device in table.barred)


def may_take_over(table: Table, device: str | None, presence: Presence) -> bool:
    if device == table.host:
        return False
    return device == table.owner or (presence.host_is_gone and bool(table.seats_of(device)))


def speaks_for(table: Table, device: str, name: str) -> bool:
    """Whether this is the host's device or the player's own, even if that player has left."""
    return device in (table.host, table.places[name].device)


def check_host(table: Table, device: str | None) -> None:
    if device != table.host:
        raise Refused("table.host_only")


def check_current(seen: object, now: object) -> None:
    if seen != now:
        raise Stale("table.stale")


def check_moves_for(table: Table, device: str, name: str) -> None:
    """A player's own device may make their moves until they leave, and the host's always may."""
    if device != table.host and table.seat_status(name) != (device, True):
        gone = speaks_for(table, device, name)
        raise Refused("table.has_left" if gone else "table.not_yours", player=name)


def check_others_money_stays(table: Table, device: str, action: Action) -> None:
    """Refuse a guest's action if it would change the money of someone on another device."""
    if device == table.host:
        return
    before, after = _money(table.evening), _money(apply(table, action, at=0)[0].evening)
    for name, _ in (before - after) + (after - before):
        # A name with no seat yet is the one that the guest's own player is about to take.
        if name in table.places and not speaks_for(table, device, name):
            raise Refused("table.moves_others_money", player=name)


def _money(evening: Evening) -> Counter[tuple[str, str | None]]:
    """Each player's dues in each unit, and the chips that they could lose in open pots."""
    ledger = evening.ledger
    money = sizes_of(ledger.dues)
    for seat in evening.seats:
        money[ledger.pot_payer(seat.name), "in the pot"] += evening.at_stake(seat.name)
    return money


def seated(table: Table, device: str, typed: str) -> str:
    """The name of a seated player whom this device may act for."""
    seat = table.evening.seat_of(typed)
    check_moves_for(table, device, seat.name)
    if seat.gone:
        raise Refused("table.has_left", player=seat.name)
    return seat.name


def device_holding(table: Table, name: str) -> str:
    """The device that holds this player's seat. Raises `Refused` for a bot, which has none."""
    if (device := table.places[name].device) is None:
        raise Refused("table.bot_seat")
    return device
