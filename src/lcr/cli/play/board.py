"""The round as a picture in the terminal: seats, dice and the pot.

Names only ever go into `Text`, which Rich does not read as markup.
"""

from math import ceil

from rich.cells import cell_len
from rich.console import Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from lcr import Round, Stake
from lcr.cli.language import say
from lcr.words.narration import whose_turn

COLOURS = {"L": "cyan", "C": "yellow", "R": "magenta", ".": "white", "W": "green"}
NARROWEST_SEAT = 19
LINES_BESIDE_SEATS = 7  # the lines that the frame, the dice and the prompt take up


def glyph(face: str) -> str:
    return "●" if face == "." else face


def board(
    round: Round,
    stake: Stake | None,
    faces: str,
    chances: list[str],
    nobody: str,
    width: int,
    height: int,
) -> Panel:
    """Draw the seats, the last dice and the pot.

    While a wild needs a target, each possible target shows the seat number to type. If the seats do
    not all fit, the board shows the players with chips whose turns come soonest.
    """
    inside, chance_room = width - 4, max(map(len, chances), default=-1) + 1
    columns = min(ceil(len(round.players) / 8), inside // (NARROWEST_SEAT + chance_room)) or 1
    seats, most = list(range(len(round.players))), columns * max(1, height - LINES_BESIDE_SEATS)
    if len(seats) > most:
        in_order = seats[round.seat :] + seats[: round.seat]
        seats = [seat for seat in in_order if round.chips[seat]][:most]
    cells = [_seat(round, seat, chances, chance_room, inside // columns) for seat in seats]
    grid, rows = Table.grid(), ceil(len(cells) / columns)
    for _ in range(columns):
        grid.add_column(width=inside // columns, no_wrap=True)
    for row in range(rows):
        grid.add_row(*cells[row::rows])
    unseen = len(round.players) - len(seats)
    more = say("label.more", count=unseen) if unseen else None
    return Panel(
        Group(grid, _middle(round, stake, faces, nobody)), subtitle=more, border_style="green"
    )


def _seat(round: Round, seat: int, chances: list[str], chance_room: int, width: int) -> Text:
    chips, up = round.chips[seat], seat == round.seat
    marker = "▶" if up else str(seat + 1) if round.wilds and chips else ""
    marker = marker.rjust(len(str(len(round.players)))) + " "
    room = width - len(marker) - chance_room - 5
    name_room = max(1, min(max(map(cell_len, round.players)), room - 3))
    name = Text(round.players[seat], "bold reverse" if up else "" if chips else "dim")
    name.truncate(name_room, overflow="ellipsis", pad=True)
    chance = chances[seat].rjust(chance_room) if chances else ""
    stack = _stack(chips, room - name_room)
    return Text.assemble((marker, "green"), name, (chance, "green"), f"{chips:>3} ", stack)


def _middle(round: Round, stake: Stake | None, faces: str, nobody: str) -> Table:
    """Draw the last dice thrown, the pot, whose turn it is, and any chance that nobody wins."""
    dice = [
        Panel(Text(glyph(face), "bold"), style=COLOURS[face], padding=(0, 2), width=7)
        for face in faces
    ]
    label = say(
        "label.pot_and_carried" if round.carried else "label.pot",
        pot=round.pot,
        carried=round.carried,
    )
    worth = f"= {stake.show(round.prize)} " if stake else ""
    pot = Text.assemble((f"{label} {worth}", "bold"), _stack(round.pot, 24))
    middle = Table.grid(padding=(0, 1))
    lines = [pot, Text(whose_turn(round, say), "bold")]
    if nobody:
        lines.append(Text(say("label.nobody_chance", chance=nobody), "green"))
    middle.add_row(*dice, Group(*lines))
    return middle


def _stack(chips: int, room: int) -> Text:
    return Text("●" * chips if chips <= room else "●" * (room - 1) + "+", "yellow")
