"""Getting a table or a seat back: saved files, the owner's list, and claims from a new phone."""

from contextlib import closing

import pytest
from party import check_access, claim, open_saved, press, save_table, set_up, start
from playwright.sync_api import expect
from scripts import THREE

from lcr.journal import keys
from lcr.journal.database import Journal

pytestmark = pytest.mark.slow


def test_a_file_of_a_table_that_is_here_asks_which_copy_to_play(party, tmp_path_factory):
    host = party.host(*THREE)
    set_up(host, name="Lopez")
    press(host, "Menu")
    file = save_table(host, tmp_path_factory.mktemp("saved"))
    assert file.match("Lopez 20??-??-??.lcr")
    press(host, "Close")
    start(host)
    for answer, is_the_old_one in (
        ("Go to the copy here", 1),
        ("Open the file as a second table", 0),
    ):
        host.goto(str(party.url))
        open_saved(host, file)
        expect(host.locator("#confirm")).to_contain_text("The copy here has played more.")
        expect(host.locator("#confirm .go")).to_have_text("Go to the copy here")
        check_access(host)
        press(host, answer)
        expect(host.locator("#controls" if is_the_old_one else "#deal")).to_be_visible()
        assert host.url.endswith(party.code) == is_the_old_one


def test_a_wrong_file_is_named_and_the_same_name_can_be_tried_again(party, tmp_path_factory):
    file, page = tmp_path_factory.mktemp("saved") / "<b>photo.lcr", party.device()
    for content, cause in (b"JFIF" * 99, "not a saved table"), (b"Left Center", "cut short"):
        file.write_bytes(content)
        open_saved(page, file)
        expect(page.locator("#open-saved .reason")).to_contain_text(f"“<b>photo.lcr” is {cause}")


def test_the_owner_hosts_a_table_that_another_browser_opened(party):
    first = party.host(*THREE)
    with closing(Journal(party.server.folder)) as journal:
        owner = party.device(f"#owner={keys.new_key(journal, keys.THE_COMPUTER)}")
    expect(owner.locator("#recent")).to_contain_text("Ana, Ben, Mia")
    owner.reload()
    owner.locator("#recent button").click()
    expect(owner.locator("#host-link canvas")).to_be_visible()
    check_access(owner)
    press(owner, "Be the host on this computer")
    start(owner, "Ana")
    expect(first.locator("#deal")).to_be_hidden()


def test_a_server_on_another_folder_does_not_drop_a_table_from_the_list(party, tmp_path_factory):
    host = party.host("Ana")
    party.server.stop()
    party.server.folder = tmp_path_factory.mktemp("another")
    party.server.start()
    expect(host.locator("#gone")).to_contain_text("There is no table with that code")
    host.goto(str(party.url))
    expect(host.locator("#recent")).to_contain_text("Ana")


def test_a_typed_name_leads_to_thats_me_which_survives_a_reload(party):
    host, new = party.host(*THREE), party.device(party.code)
    new.locator("#name").fill("ben")
    press(new, "Sit down")
    expect(new.locator("#confirm")).to_contain_text("There is already a player called Ben.")
    new.locator("#confirm").get_by_role("button", name="That's me").click()
    expect(new.locator("#claiming")).to_contain_text("let you in as Ben")
    new.reload()
    expect(new.locator("#claiming")).to_contain_text("let you in as Ben")
    expect(host.locator("#approve p")).to_have_text("Someone on another device says they are Ben.")
    press(host, "Let Ben in")
    expect(new.get_by_role("button", name="Options for Ben")).to_be_visible()


def test_the_host_blocks_a_device_from_its_request(party):
    host, pest = party.host(*THREE), party.device(party.code)
    claim(pest, "Ben")
    press(host, "No, and block that device", "Block")
    expect(pest.locator("#join")).to_contain_text("You can watch")
    expect(pest.locator("#claim")).to_be_hidden()
    claim(party.device(party.code), "Ben")
    press(host, "Let Ben in")
