"""This script wrote the files in tests/journal/format_2/, running the code of commit 4957784.

Run it with the Python of a checkout of that commit, after `python run.py test` has set that up.
Its one argument is a new folder to write in.

- party.sqlite3 began as format_1/party.sqlite3, so it also has two tables that 2.0.0 upgraded. The
  server added a table with every kind of action and event, and the terminal added two evenings.
- party.json is what that server then told its screens about each of its tables.
- pocket.sqlite3 is a table that the pocket edition stored in Chromium, with a round in progress.
- pocket.json has that table's head in IndexedDB, and its downloads.
"""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
from guests import Guest
from hosting import server_process
from party import chromium, press, set_up, start
from pockets import FileHost, Phone, download, tap_in
from terminals import REAL, talk, terminal
from write_format_1 import DEVICES, token, told

from lcr.pocket.build import build

FORMAT_1 = Path(__file__).parents[1] / "journal/format_1"
FILES = ("history", "record", "awards", "ledger.csv", "rolls.csv", "evening.json")
POCKET_FILES = ("Ledger CSV", "Rolls CSV")
READ_INDEXED_DB = """() => new Promise((done) => {
    indexedDB.open('lcr /games/my%20lcr/').onsuccess = ({target: {result}}) => {
        const reading = result.transaction(['heads', 'blocks'])
        const [heads, blocks] = ['heads', 'blocks'].map((it) => reading.objectStore(it).getAll())
        reading.oncomplete = () => done([heads.result[0], blocks.result.flatMap((it) => [...it])])
    }
})"""


async def party(http, url, folder):
    """Two players are named like fields of the stored JSON, which a migration must not confuse."""
    first_host = await Guest(http, url).open_table()
    await first_host.do("setoptions", options={"odds": False})
    await first_host.do("sitall", names="Ana, kind")
    code = first_host.code
    link = [sys.executable, "-m", "lcr", "tables", "host", str(code), "--data", folder]
    key = subprocess.check_output(link, text=True).strip().partition("#host=")[2]
    host, ben, leaver, troll = [await Guest(http, url, token(d)).connect(code) for d in DEVICES]
    await host.do("reclaim", key=key)
    for guest, name in (ben, "Ben"), (leaver, "Raj"), (troll, "Troll"):
        await guest.do("sit", name=name)

    async def play(script):
        for word in script.split():
            await (
                host.do("take", target=word[1:]) if word[0] == ">" else host.do("roll", faces=word)
            )

    async def lose_everything(last_roll):
        while host.turn:
            await play(
                "C" * host.turn["dice"] if host.turn["next"] else last_roll * host.turn["dice"]
            )

    async def rematch():
        await host.do("end")
        await host.do("rematch", books=host.table["books"])

    # The first evening is for chips, with a bot and dice that the server throws.
    await host.do("addbot")
    await host.do("setoptions", options={"odds": False, "pace": "automatic"})
    await host.do("deal")
    while host.turn:
        await host.until("update")
    await host.do("setoptions", options={"odds": False})
    await host.do("settle", books=host.table["books"])
    await host.do("leave", name="Beep Bot")
    await rematch()

    # The second is for euros, and ends with money on the tab.
    rules = {"chips": 3, "wild": True, "three_wilds": "pot", "dot_to_win": True}
    await host.do("setterms", rules=rules, stake="0,50 €", real_dice=True)
    await host.do("setname", name="Família Ñandú")
    await ben.do("setlook", name="Ben", look=17)
    await host.do("setfirst", name="Ana")
    await host.do("deal")
    await play("CCC LRW >Raj WWW")
    await host.do("void", dealt=host.table["dealt"])
    await host.do("deal")
    await host.do("remove", name="Troll", void=host.table["dealt"])
    devices = {tuple(each["seats"]): each["id"] for each in host.you["devices"]}
    await first_host.socket.close()
    await host.do("sit", name="payer")
    await host.do("sharepurse", name="kind", holder="Ana")
    await host.do("reseat", order=host.table["ring"][::-1])
    await host.do("deal")
    await lose_everything(".")
    await host.do("hand", name="payer", device=devices["Ben",])
    await host.do("rename", name="Ana", new="Anaïs")
    payments = [{"from": "Ben", "to": "Raj", "amount": "0,35"}] * 2
    await host.do("pay", recorded=host.table["recorded"], payments=payments)
    await host.do("reverse", number=host.table["recorded"])
    await host.do("deal")
    await lose_everything("C")  # nobody wins, so the evening's end hands the pot back
    await rematch()

    # The third is for candy, and stops in the middle of a wild.
    await host.do("setterms", rules=rules, stake="2 candy", real_dice=True, first_to=3)
    await host.do("deal", first="Ben")
    await lose_everything(".")
    await host.do("settle", name="Raj", books=host.table["books"])
    await leaver.do("leave", name="Raj")
    await host.do("appoint", name="Ben")
    await host.do("takeover")
    await host.do("autoplay", name="payer", on=True)
    options = {"pace": "quick", "timer": 30, "locked": True, "odds": False, "numbering": "456"}
    await host.do("setoptions", options=options)
    await host.do("deal", first="Ben")
    await play("CCC")
    await host.do("undo")
    await play("LCR LW.")
    for guest in host, ben, leaver, troll:
        await guest.socket.close()
    return code


async def serve(folder):
    with server_process(folder) as (_, url):
        async with aiohttp.ClientSession() as http:
            upgraded = json.loads((FORMAT_1 / "party.json").read_text())
            codes = [*map(int, upgraded), await party(http, url, folder)]
            return {code: await told(http, url, code, FILES) for code in codes}


def play_in_the_terminal(folder):
    """One evening is finished, and the other is left at Ben's turn in its second round."""
    options = f"{REAL} --stake $0.25 --plain --data {folder}"
    first_round = ("Ana rolls 3:", "ccc"), ("Ben rolls 3:", "ccc")
    talk(terminal(options), *first_round, ("Another round?", "n"))
    unfinished = terminal(options)
    for question, typed in *first_round, ("Another round?", "y"):
        unfinished.expect_exact(question)
        unfinished.sendline(typed)
    unfinished.expect_exact("Ben rolls 3:")
    unfinished.close()


def play_in_the_pocket(work, into):
    build(work / "site")
    with FileHost(work / "site") as site, chromium() as browser:
        page = (phone := Phone(browser, site, work / "profile")).host("Ana", "Ben", "Mia")
        set_up(page, stake="$0.25", real_dice=True, name="Sunday")
        start(page, "Ana")
        tap_in(page, "Ana:CCC Ben:CCC")
        press(page, "Menu", "End the evening and settle up", "End it")
        press(page, "Rematch")
        page.locator("#confirm .go").click()
        start(page, "Ben")
        tap_in(page, "Ben:LCC")
        page.get_by_text("Ben rolls. Left").first.wait_for()
        files = {label: download(page, label)[1].decode() for label in POCKET_FILES}
        head, file = page.evaluate(READ_INDEXED_DB)
        phone.close()
    (into / "pocket.sqlite3").write_bytes(bytes(file))
    (into / "pocket.json").write_text(json.dumps({"head": head, "files": files}) + "\n")


if __name__ == "__main__":
    (into := Path(sys.argv[1])).mkdir()
    with TemporaryDirectory() as name:
        shutil.copy(FORMAT_1 / "party.sqlite3", (work := Path(name)) / "tables.sqlite3")
        (into / "party.json").write_text(json.dumps(asyncio.run(serve(work))) + "\n")
        play_in_the_terminal(work)
        shutil.copy(work / "tables.sqlite3", into / "party.sqlite3")
        play_in_the_pocket(work, into)
