"""The downloads and the history, cell by cell."""

import csv

import pytest
from scripts import THREE, moves
from tables import HOST, changes, seated

import lcr
from lcr.catalogue import ENGLISH
from lcr.journal import history, spreadsheet
from lcr.journal.downloads import DOWNLOADS
from lcr.table import actions

TERMS = lcr.Terms(stake=lcr.read_stake("$0.25"), real_dice=True, rounds=1)
EVENING = [*seated(*THREE), lcr.Agree(TERMS), lcr.Deal("Ana"), *moves("CCC CCC")]


async def table_of(file, columns, *done):
    made = changes(*done)

    async def pages():
        yield [change.entry for change in made]

    text = b"".join([chunk async for chunk in DOWNLOADS[file][1](made[-1].table, pages(), ENGLISH)])
    rows = csv.DictReader(text.decode("utf-8-sig").splitlines())
    return ["|".join(row[column] for column in columns.split()) for row in rows]


async def test_every_row_has_its_evening_and_round_and_a_result_its_winner():
    done = [*EVENING, lcr.Undo(), *moves("..L CCC CC"), lcr.Rematch(), lcr.Deal("Mia")]
    rows = await table_of("rolls.csv", "evening round event player faces", *done)
    assert [row for row in rows[2:] if "|out|" not in row] == [
        *("1|1|join|Mia|", "1|1|deal||", "1|1|roll|Ana|CCC", "1|1|roll|Ben|CCC"),
        *("1|1|round|Mia|", "1|1|evening|Mia|", "1|1|undo|Ben|", "1|1|roll|Ben|..L"),
        *("1|1|roll|Mia|CCC", "1|1|roll|Ben|CC", "1|1|round|Mia|", "1|1|evening|Mia|"),
        *("1|1|tab||", "2|1|deal||"),
    ]


async def test_the_ledger_says_who_paid_whom_and_counts_each_debt_once():
    paid = actions.PayAll((lcr.Pay("Ana", "Mia", lcr.Money(50, "$")),))
    columns = "evening name brought_forward net paid carried_forward due due_cents payments to_pay"
    assert await table_of("ledger.csv", columns, *EVENING, paid, lcr.Rematch()) == [
        "1|Mia|0.00|1.50|-0.50|1.00|0.00|0||",
        "1|Ana|0.00|-0.75|0.50|-0.25|0.00|0|Ana paid Mia $0.50.|",
        "1|Ben|0.00|-0.75|0.00|-0.75|0.00|0||",
        "2|Ana|-0.25|0.00|0.00|0.00|-0.25|-25||Ana pays Mia $0.25.",
        "2|Ben|-0.75|0.00|0.00|0.00|-0.75|-75||Ben pays Mia $0.75.",
        "2|Mia|1.00|0.00|0.00|0.00|1.00|100||",
    ]


def test_the_history_names_who_recorded_a_payment():
    made = changes(*EVENING, lcr.Settle("Ben"), lcr.Leave("Ana"), lcr.Reverse(1))
    assert [history.told(change.entry, ENGLISH) for change in made[-3::2]] == [
        "Ben paid Mia $0.75. Recorded by Ana.",
        "The payment of $0.75 from Ben to Mia is reversed. Recorded by the host.",
    ]


def test_on_a_shared_device_it_is_not_the_childs_word():
    seats = [actions.Sit(name, HOST) for name in ("Lily", "Grandpa", "Mia")]
    made = changes(*seats, lcr.SharePurse("Lily", "Grandpa"), lcr.End())
    assert made[-1].entry.by_name == "Grandpa"


def written(cell):
    return next(csv.reader([spreadsheet.rows("x", [{"x": cell}]).decode()]))[0]


@pytest.mark.parametrize(
    "cell",
    [
        *("=1+1", "+1", "-x", "@x", " =x", "007", "1e5", "1,5", "50%", "$5", "(5)", "TRUE"),
        *("wahr", "May 5", "5 March", "3. Okt", "1/2", "3-4", "10:30", "5 pm", "2027-01-01T10:00"),
    ],
)
def test_what_a_spreadsheet_would_misread_is_marked_as_text(cell):
    assert written(cell) == f"'{cell}"


@pytest.mark.parametrize(
    "cell",
    [
        "..L",
        "...",
        "Player 1",
        "R2D2",
        "T2",
        "May",
        "Mia 2",
        "$",
        "🦊",
        "2 Chainz",
        "Round 1. Al starts.",
    ],
)
def test_anything_else_is_left_as_it_is(cell):
    assert written(cell) == cell


def test_a_semicolon_cannot_split_a_row():
    assert spreadsheet.rows("ab", [{"a": "Zoë;=x", "b": 1}]).decode() == '"Zoë;\'=x","1"\r\n'
