"""The odds page, and the chances at a table."""

import re

from party import check_access, set_up, start
from playwright.sync_api import expect
from scripts import THREE

FIRST_ANSWER = {"timeout": 90_000}


def test_it_answers_as_you_type_and_the_address_keeps_the_question(party):
    page = party.device("odds")
    heading, players = page.locator("#answer h2"), page.get_by_label("Players")
    expect(heading).to_contain_text("6 players, 3 chips each, classic rules", **FIRST_ANSWER)
    players.select_text()
    page.keyboard.type("3")  # The answer must come without leaving the field.
    expect(heading).to_contain_text("3 players")
    expect(page.locator("#chances .best")).to_have_text("Seat 3 ★ best36.51%")
    expect(page.locator(".seat.highlighted .name")).to_have_text("36.51%")
    expect(page.locator("#lengths li").nth(3)).to_have_text(re.compile(r"^\d+–\d+\d+%$"))

    page.get_by_label("Dot to win").check()
    for _ in range(2):
        expect(page.locator(".seats .name")).to_have_text(["26.01%", "26.55%", "27.43%"])
        expect(page.locator("#chances li").last).to_have_text("Nobody20.01%")
        expect(page.get_by_label("Dot to win")).to_be_checked()
        page.reload()
    assert page.url.endswith("/odds?players=3&chips=3&dot_to_win=true")
    expect(heading).to_be_visible()
    check_access(page)


def test_an_address_typed_by_hand(party):
    page = party.device("odds?players=%204&three_wilds=WIN&other=1")
    expect(page.locator("#answer h2")).to_contain_text(
        "4 players, 3 chips each, Wild", **FIRST_ANSWER
    )
    expect(page.get_by_label("Three wilds")).to_have_value("win")
    page.goto(f"{party.url}/odds?players=lots")
    expect(page.locator(".reason")).to_contain_text("from 2 to 100")


def test_it_never_passes_off_an_answer_to_another_question(party):
    page, held = party.device("odds"), []
    players, bars = page.get_by_label("Players"), page.locator("#chances li")
    expect(bars).to_have_count(6, **FIRST_ANSWER)
    page.route("**/odds.json?players=7*", lambda route: held.append(route))
    with page.expect_request("**/odds.json?players=7*"):
        players.fill("7")
    players.fill("6")  # The user changes their mind before the answer comes.
    expect(page).to_have_url(re.compile("players=6"))
    players.fill("7")
    expect(page.locator("#answer")).to_contain_text("Working it out")
    expect(bars).to_have_count(0)
    players.fill("4")
    held[0].continue_()
    expect(bars).to_have_count(4)
    players.fill("101")
    expect(page.locator(".reason")).to_contain_text("from 2 to 100")
    expect(bars).to_have_count(0)
    players.fill("4")
    expect(bars).to_have_count(4)

    page.context.set_offline(True)
    players.fill("5")
    expect(page.locator("#answer")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(bars).to_have_count(5)


def test_under_dot_to_win_the_table_shows_the_chance_that_nobody_wins(party):
    host = party.host(*THREE)
    set_up(host, dot_to_win=True)
    start(host, "Ana")
    expect(host.locator("#nobody")).to_have_text("Nobody: 20%", **FIRST_ANSWER)
    set_up(host, odds=False)
    expect(host.locator("#nobody")).to_be_hidden()
