"""Draw odds.svg beside this file: every seat's chance at 3 to 12 players."""

from pathlib import Path

from lcr.odds import odds, percent

PLAYERS = range(3, 13)
EXACT_UP_TO = 8
ERROR = 1e-5
CELL, ROW, LEFT, TOP = 64, 34, 92, 104
FULL_COLOUR = 0.08  # this far from a fair share, as a part of it
BETTER, WORSE = "#2b83ba", "#e66101"


def text(x, y, words, style='text-anchor="middle"'):
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'


def table_row(players, y):
    exact = players <= EXACT_UP_TO
    answer = odds(players, method="exact") if exact else odds(players, error=ERROR, seed=0)
    yield text(LEFT - 12, y + 21, f"{players} players", 'text-anchor="end"')
    for seat, chance in enumerate(answer.win):
        x, edge, best = LEFT + seat * CELL, chance * players - 1, answer.best == (seat,)
        colour, strength = BETTER if edge > 0 else WORSE, min(1, abs(edge) / FULL_COLOUR)
        yield (
            f'<rect x="{x}" y="{y}" width="{CELL - 3}" height="{ROW - 3}" rx="4" fill="{colour}" '
            f'fill-opacity="{0.75 * strength:.2f}" stroke="{"#111" if best else "#ddd"}" '
            f'stroke-width="{2 if best else 1}"/>'
        )
        style = f'text-anchor="middle" font-weight="{"bold" if best else "normal"}"'
        yield text(x + CELL // 2 - 1, y + 21, percent(chance, answer.error, 2), style)


def main():
    width, height = LEFT + CELL * max(PLAYERS) + 12, TOP + ROW * len(PLAYERS) + 12
    title = "The best seat is near the end of the first lap"
    key = (
        "Chances in the classic game. Blue is above a fair share, orange below; the best is boxed."
    )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="system-ui, sans-serif" font-size="13" fill="#111">',
        f'<title>{title}</title><rect width="100%" height="100%" fill="#fff"/>',
        text(16, 32, title, 'font-size="19" font-weight="bold"'),
        text(16, 56, key, 'fill="#555"'),
    ]
    for seat in range(max(PLAYERS)):
        parts.append(text(LEFT + seat * CELL + CELL // 2 - 1, TOP - 10, f"Seat {seat + 1}"))
    for index, players in enumerate(PLAYERS):
        parts += table_row(players, TOP + index * ROW)
    Path(__file__).with_name("odds.svg").write_text("\n".join([*parts, "</svg>\n"]))


if __name__ == "__main__":
    main()
