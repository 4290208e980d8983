"""The replies about a table's past: its history, an evening's awards, and the all-time record."""

from lcr import Forgiven, Merged, Reversed, Settled, narrate
from lcr.catalogue import Language
from lcr.game.awards import Award
from lcr.money.amounts import total
from lcr.table import replies
from lcr.table.changes import ClosedEvening, Entry, EveningSummary
from lcr.table.state import Table
from lcr.words.amounts import capitalised, commas, listed, signed
from lcr.words.drama import present

LINES_A_PAGE = 100
EVENINGS_A_PAGE = 20

_NOTICES = {
    "removed": "history.removed",
    "appointed": "history.appointed",
    "took_over": "history.took_over",
    "locked": "history.locked",
    "unlocked": "history.unlocked",
}


def history(entries: list[Entry], say: Language) -> replies.History:
    lines = [replies.HistoryLine(each.at, said) for each in entries if (said := told(each, say))]
    return replies.History(lines, entries[-1].version if entries else 0)


def told(entry: Entry, say: Language) -> str:
    """An entry as sentences. For a payment, a reversal or a merge, they say who recorded it."""
    sentences = [notice(entry, say), narrate(entry.events, say, entry.stake)]
    if entry.by and any(
        isinstance(e, Settled | Forgiven | Reversed | Merged) for e in entry.events
    ):
        by = "event.recorded_by" if entry.by_name else "event.recorded_by_host"
        sentences.append(say(by, player=entry.by_name))
    return " ".join(filter(None, sentences))


def notice(entry: Entry, say: Language) -> str:
    """The sentence for an entry's notice, such as "Ana removed Ben", or "" if it has none."""
    if not entry.notice:
        return ""
    kind, unnamed = entry.notice.kind, say("history.another_device")
    players = listed(
        entry.notice.players or [capitalised(unnamed) if kind == "took_over" else unnamed], say
    )
    by = entry.by_name or say("history.the_host")
    return say(_NOTICES[kind], by=by, players=players)


def awards(won: list[Award], say: Language) -> replies.Awards:
    return replies.Awards(
        [replies.Award(each.kind, each.players, each.count, present(each, say)) for each in won]
    )


def all_time(
    table: Table, past: list[EveningSummary], first: bool, say: Language
) -> replies.AllTime:
    """A page of the all-time record. The `first` page also lists the evening that is under way."""
    tonight, holders = ClosedEvening.of(table), table.evening.ledger.holders
    totals, players = table.all_time.after(tonight.evening, tonight.people), []
    for each in sorted(totals.people.values(), key=lambda person: (-person.wins, person.rounds)):
        # An upgrade from format 2 can leave a person with several amounts in one unit.
        nets, holder = list(total(each.nets)), holders.get(each.name)
        nothing = say("money.note_in_purse", holder=holder) if holder else say("money.note_even")
        net = commas(signed(amount, say) for amount in nets) or nothing
        if each.rounds or nets:
            players.append(replies.Career(each.name, each.rounds, each.wins, nets, net))
    now, over = tonight.summary(table.version + 1), table.evening.over
    evenings = [
        replies.PastEvening(
            each.number,
            each.began,
            each.rounds,
            over or each != now,
            None if each.champion is None else totals.name_of(each.champion),
        )
        for each in [now] * first + past
        if each.rounds
    ]
    more = len(past) == EVENINGS_A_PAGE and past[-1].number > 1
    return replies.AllTime(players, evenings, past[-1].version if more else 0)
