"""The replies about a table's past: its history, an evening's awards, and the all-time record."""

from lcr import Reversed, Settled, narrate
from lcr.catalogue import Language
from lcr.game.awards import Award
from lcr.money.amounts import by_name
from lcr.table import replies
from lcr.table.changes import ClosedEvening, Entry, EveningSummary
from lcr.table.state import Table
from lcr.words.amounts import commas, signed
from lcr.words.drama import present

LINES_A_PAGE = 100
EVENINGS_A_PAGE = 20


def history(entries: list[Entry], say: Language) -> replies.History:
    lines = [replies.HistoryLine(each.at, told(each, say)) for each in entries if each.events]
    return replies.History(lines, entries[-1].version if entries else 0)


def told(entry: Entry, say: Language) -> str:
    """An entry's events as sentences. For a payment or a reversal, they say who recorded it."""
    said = narrate(entry.events, say)
    if not (entry.by and isinstance(entry.events[0], Settled | Reversed)):
        return said
    by = "event.recorded_by" if entry.by_name else "event.recorded_by_host"
    return f"{said} {say(by, player=entry.by_name)}"


def awards(won: list[Award], say: Language) -> replies.Awards:
    return replies.Awards(
        [replies.Award(each.kind, each.players, each.count, present(each, say)) for each in won]
    )


def all_time(
    table: Table, past: list[EveningSummary], first: bool, say: Language
) -> replies.AllTime:
    """A page of the all-time record. The `first` page also lists the evening that is under way."""
    totals, ledger = table.all_time.after(table.evening.ledger), table.evening.ledger
    nets, holders = by_name(totals.nets), dict(ledger.purses)
    players = []
    for each in sorted(totals.careers, key=lambda career: (-career.wins, career.rounds)):
        own = nets.get(each.name, [])
        net = commas(signed(amount, say) for amount in own) or say("money.note_even")
        if holder := holders.get(each.name):
            net = say("money.note_in_purse", holder=holder)
        players.append(replies.Career(each.name, each.rounds, each.wins, own, net))
    now, over = ClosedEvening.of(table).summary(table.version + 1), table.evening.over
    evenings = [
        replies.PastEvening(
            each.number, each.began, each.rounds, over or each != now, each.champion
        )
        for each in [now] * first + past
        if each.rounds
    ]
    more = len(past) == EVENINGS_A_PAGE and past[-1].number > 1
    return replies.AllTime(players, evenings, past[-1].version if more else 0)
