"""Rounds for the odds' tests to start from."""

from hypothesis import strategies as st

from lcr import Round, Rules

EVERY_RULES = [
    Rules(wild=three_wilds is not None, three_wilds=three_wilds or "steal", dot_to_win=dot_to_win)
    for three_wilds in (None, "steal", "pot", "win")
    for dot_to_win in (False, True)
]
SOLVABLE = [rules for rules in EVERY_RULES if rules.three_wilds != "pot"]


def name_of(rules):
    return (rules.three_wilds if rules.wild else "plain") + "-dot" * rules.dot_to_win


def round_at(stacks, rules, pot=0, seat=0):
    return Round(rules, tuple(f"P{n}" for n in range(len(stacks))), tuple(stacks), seat, pot)


@st.composite
def stacks_in_play(draw, most_players, most_chips):
    """Generate stacks in which the roller and at least one other player have chips."""
    others = st.lists(st.integers(0, most_chips), min_size=2, max_size=most_players - 1)
    return [draw(st.integers(1, most_chips)), *draw(others.filter(any))]
