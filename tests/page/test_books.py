"""Money in real Chromium: stakes, purses, payments, the tab and the record."""

import pytest
from party import check_access, press, roll, set_up, start, toast
from playwright.sync_api import expect
from typer.testing import CliRunner

from lcr.cli import app


def row(page, name):
    return page.locator("#players li").filter(has=page.get_by_text(name, exact=True))


def won_by_the_last(party, host, *names):
    """Play a round of one chip each, in which everyone but the last player rolls a C."""
    party.server.dice.load("C " * (len(names) - 1))
    start(host, names[0])
    expect(host.locator("#result h2")).to_contain_text(f"{names[-1]} wins")


def say_yes(page):
    page.locator("#confirm .go").click()


def test_a_familys_two_evenings(party):
    host, lily = party.host("Grandpa", "Ben"), party.guest("Lily")
    zoe, players = party.guest("Zoe"), ("Grandpa", "Ben", "Lily", "Zoe")
    press(host, "Rules", "$0.25")
    host.get_by_label("Its name").fill("The Lopez family")
    press(host, "Done", "Options for Grandpa")
    host.get_by_label("Also pays for").select_option("Lily")
    press(host, "Add")
    set_up(host, chips="1", pace="automatic", odds=False)
    won_by_the_last(party, host, *players)
    press(host, "Menu", "End the evening and settle up", "End it")
    expect(zoe.locator("#payments li")).to_have_text(
        ["Grandpa pays Zoe $0.50.", "Ben pays Zoe $0.25."]
    )
    expect(row(lily, "Lily")).to_contain_text("in Grandpa's purse")
    expect(row(lily, "Lily")).not_to_contain_text("$")

    press(host, "Payments…", "Paid: Ben pays Zoe $0.25.")
    press(host, "It's paid")
    expect(row(zoe, "Zoe")).to_contain_text("already received $0.25")
    host.keyboard.press("Escape")
    expect(host.locator("dialog[open]")).to_have_count(0)
    press(host, "Rematch")
    expect(host.locator("#confirm p")).to_contain_text("stays on the tab:\nGrandpa pays Zoe $0.50.")
    say_yes(host)
    expect(row(zoe, "Grandpa")).to_contain_text("$0.50 to pay from earlier")

    press(host, "Rules", "candy", "Done", "There is money on the tab")
    press(host, "Reverse: Ben paid Zoe $0.25.", "Reverse it")
    host.get_by_text("Record another payment").click()
    host.get_by_label("Who paid").select_option("Grandpa")
    host.get_by_label("To whom").select_option("Zoe")
    for typed, then in ("0,30", "more than one unit"), ("$0,30", None):
        host.get_by_label("How much").fill(typed)
        press(host, "Record it")
        if then:
            expect(host.locator("#books .reason")).to_contain_text(then)
    expect(host.locator("#owed span")).to_have_text(
        ["Grandpa pays Zoe $0.20.", "Ben pays Zoe $0.25."]
    )
    expect(host.get_by_label("How much")).to_be_empty()
    press(host, "Close")
    won_by_the_last(party, host, *players)

    press(zoe, "Menu", "Payments and the tab")
    expect(zoe.locator("#owed li")).to_have_count(4)
    expect(zoe.locator("#books button:visible")).to_have_text(["Close"])
    press(zoe, "Close", "Menu", "All-time record")
    expect(zoe.locator("#record tbody tr").first.locator("td")).to_have_text(
        ["Zoe", "2", "2", "+3 candy, +$0.75"]
    )
    expect(zoe.locator("#record li span")).to_have_text(
        ["Under way, after 1 round", "🏆 Zoe, after 1 round"]
    )
    zoe.goto(str(party.url))
    expect(zoe.locator("#recent li")).to_contain_text("The Lopez family")
    expect(zoe.locator("#recent li")).to_contain_text("Grandpa, Ben, Lily, Zoe")
    press(zoe, "Remove The Lopez family from this list")
    zoe.reload()
    expect(zoe.locator("#recent")).to_be_hidden()


@pytest.mark.slow
def test_the_payment_shown_is_recorded_though_a_round_ends_meanwhile(party):
    host, _, mia = party.host("Ana"), party.guest("Ben"), party.guest("Mia", "Zoe")
    set_up(host, chips="1", stake="$1", pace="automatic", odds=False)
    won_by_the_last(party, host, "Ana", "Ben", "Mia", "Zoe")
    press(host, "Options for Ben", "Leave the table", "Leave")
    set_up(host, pace="steady")
    party.server.dice.load("C C")
    start(host, "Mia")
    press(host, "Options for Ben", "Settle up now")
    expect(host.locator("#confirm p")).to_have_text("Ben pays Zoe $1.00.")
    for name in ("Mia", "Zoe"):
        roll(mia, name)
    expect(mia.locator("#result h2")).to_contain_text("Ana wins")
    press(host, "It's paid")
    press(mia, "Menu", "History and downloads")
    expect(mia.locator("#history li").first).to_contain_text("Ben paid Zoe $1.00. Recorded by Ana.")


@pytest.mark.slow
def test_removing_a_stranger_mid_round_offers_to_void_it(party):
    host, _, _ = party.host("Ana", "Ben", "Mia"), party.guest("Eve"), party.guest("Max")
    set_up(host, stake="$1", odds=False)
    start(host, "Ana")
    press(host, "Options for Max", "Remove and block their device", "Remove and play on")
    expect(row(host, "Max")).to_contain_text("still in the pot")
    press(host, "Options for Eve", "Remove and block their device", "Remove and call off the round")
    expect(host.locator("#deal")).to_be_visible()
    expect(host.locator("#players li")).to_have_count(3)


@pytest.mark.slow
def test_cash_on_the_table_gives_no_list_of_debts(party):
    host = party.host("Ana", "Ben", "Mia")
    set_up(host, chips="1", stake="R$ 2,50", cash=True, pace="automatic", odds=False)
    won_by_the_last(party, host, "Ana", "Ben", "Mia")
    press(host, "Menu", "End the evening and settle up", "End it")
    expect(host.locator("#payments li")).to_have_text(["Everyone is square."])
    expect(row(host, "Mia")).to_contain_text("+R$ 5,00")


@pytest.mark.slow
def test_grandpa_goes_home_and_a_mistaken_purse_is_taken_back(party):
    host, grandpa = party.host("Ana", "Mia"), party.guest("Grandpa", "Lily")
    set_up(host, chips="1", stake="$1", pace="automatic", odds=False)
    press(grandpa, "Options for Grandpa")
    expect(grandpa.get_by_label("Also pays for").locator("option")).to_have_text(["Lily"])
    press(grandpa, "Add")
    won_by_the_last(party, host, "Mia", "Grandpa", "Lily", "Ana")
    press(host, "Options for Ana")
    host.get_by_label("Also pays for").select_option("Mia")
    press(host, "Add", "Options for Mia", "It was a mistake that Ana paid for Mia", "Take it back")
    expect(row(host, "Mia")).to_contain_text("-$1.00")

    press(grandpa, "Options for Grandpa", "Leave the table", "Leave")
    expect(grandpa.locator("#confirm h2")).to_have_text("Who pays for Lily from now on?")
    check_access(grandpa)
    press(grandpa, "Grandpa still pays, for this evening")
    expect(grandpa.locator("#balance p")).to_have_text("Grandpa pays Ana $2.00.")
    expect(grandpa.locator("#balance")).to_be_in_viewport()
    press(grandpa, "From now on, Grandpa stops paying for Lily")
    expect(row(host, "Lily")).to_contain_text("Grandpa covered $1.00")


@pytest.mark.slow
def test_a_debt_is_forgiven_and_a_huge_payment_is_questioned(party):
    host = party.host("Ana", "Ben", "Mia")
    set_up(host, chips="1", stake="$0.75", pace="automatic", odds=False)
    won_by_the_last(party, host, "Ana", "Ben", "Mia")
    press(host, "Menu", "Payments and the tab", "Forgive: Ana pays Mia $0.75.", "Forgive it")
    expect(host.locator("#receipts span")).to_have_text(["Ana's debt of $0.75 to Mia is forgiven."])
    host.get_by_text("Record another payment").click()
    host.get_by_label("Who paid").select_option("Ben")
    host.get_by_label("To whom").select_option("Mia")
    host.get_by_label("How much").fill("75")
    press(host, "Record it", "Cancel")
    expect(host.locator("#books .reason")).to_have_text("Ben owes only $0.75.")
    press(host, "Record it", "Record $0.75")
    expect(host.locator("#owed span")).to_have_text(["Everyone is square."])


@pytest.mark.slow
def test_a_name_from_the_past_is_asked_about_and_the_host_can_join_two(party):
    host = party.host("Ana", "Ben", "Tom")
    set_up(host, chips="1", stake="$1", pace="automatic", odds=False)
    won_by_the_last(party, host, "Ana", "Ben", "Tom")
    press(host, "Options for Tom", "Leave the table", "Leave")
    guest = party.guest()
    guest.locator("#name").fill("tom")
    press(guest, "Sit down", "No")
    expect(guest.locator("#join .reason")).to_contain_text("add a surname or an initial")
    guest.locator("#name").fill("Tommy")
    press(guest, "Sit down", "Options for Tommy")
    guest.get_by_label("Name", exact=True).fill("Tom")
    press(guest, "Change name", "Yes, the same person")
    expect(host.locator("#approve p")).to_contain_text("Tommy says they are Tom")
    expect(guest.locator("#claiming")).to_be_in_viewport()
    press(host, "No")
    won_by_the_last(party, host, "Ana", "Ben", "Tommy")

    press(host, "Menu", "All-time record")
    host.get_by_text("Two names, one person?").click()
    host.get_by_label("The name to drop").select_option("Tommy")
    host.get_by_label("The name to keep").select_option("Tom")
    check_access(host)
    press(host, "Make them one")
    say_yes(host)
    expect(host.locator("#record tbody tr").first.locator("td")).to_have_text(
        ["Tom", "2", "2", "+$4.00"]
    )
    expect(row(guest, "Tom")).to_contain_text("on this device")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "offered"),
    [("en-GB", "£0.20"), ("de-AT", "€ 0,20"), ("pt-BR", "R$ 0,25"), ("en-KE", "0.50")],
)
def test_the_stakes_on_offer_suit_the_browsers_region(party, locale, offered):
    (host := party.device(locale=locale)).locator("#open").click()
    host.locator("#change-rules").click()
    host.locator("#stakes").get_by_text(offered, exact=True).click()
    expect(host.locator("#summary")).to_contain_text(offered)


@pytest.mark.slow
def test_a_typed_stake_is_read_aloud_before_it_is_in_force(party):
    host = party.host("Ana", "Ben", "Mia")
    set_up(host, chips="1", stake="peach", pace="automatic", odds=False)
    won_by_the_last(party, host, "Ana", "Ben", "Mia")
    press(host, "Menu", "End the evening and settle up", "End it", "Rematch")
    say_yes(host)
    press(host, "Rules")
    host.get_by_label("A chip is worth").fill("2 peaches")
    expect(host.locator("#reading")).to_contain_text("kept apart from those in 1 peach")
    expect(host.locator("#summary")).to_contain_text("at 1 peach")
    press(host, "1 peach", "Done")
    expect(host.locator("#settings")).to_be_hidden()
    expect(host.locator("#summary")).to_contain_text("at 1 peach")


@pytest.mark.slow
def test_the_reading_of_an_earlier_text_is_not_shown_for_another_stake(slow_party):
    host = slow_party.host("Ana")
    press(host, "Rules")
    host.get_by_label("A chip is worth").fill("peach")
    expect(host.locator("#reading")).to_contain_text("3 peach")
    slow_party.line.cut()
    host.get_by_label("A chip is worth").fill("$5")
    expect(host.locator("#reading")).to_have_text("Such as $0.25, 5 kr or candy.")


@pytest.mark.slow
def test_a_link_makes_a_new_browser_the_host(party):
    party.host("Ana", "Ben", "Mia").close()
    arguments = ["tables", "host", party.code, "--data", str(party.server.folder)]
    link = CliRunner().invoke(app, arguments).stdout.strip().rpartition("/")[2]
    host = party.device(link)
    start(host, "Ana")
    roll(host, "Ana")
    assert "#" not in host.url
    expect(toast(party.device(link))).to_contain_text("has been used")
