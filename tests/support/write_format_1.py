"""How tests/journal/format_1/party.* were made: by the server of commit 22c8d97.

Start that commit's `lcr serve` on an empty folder, run this with its address to print party.json,
stop the server, and copy its tables.sqlite3.
"""

import asyncio
import json
import sys

import aiohttp
from guests import Guest
from yarl import URL

DEVICES = ("host", "ben", "leaver", "troll")
FILES = ("history", "ledger.csv", "rolls.csv", "evening.json")


def token(device):
    return f"{device}, a device at the format 1 party"


async def told(http, url, code, files=FILES):
    """All that a server tells about a table."""
    devices = {name: await Guest(http, url, token(name)).connect(code) for name in DEVICES}
    for guest in devices.values():
        await guest.catch_up()
    fetched = {file: (await devices["host"].get(file)).decode() for file in files}
    for guest in devices.values():
        await guest.socket.close()
    return {
        "update": devices["host"].latest["update"],
        "you": {name: guest.you for name, guest in devices.items()},
        "files": fetched,
    }


async def party(http, url, stake):
    """Bots cannot play for money, so one table has a bot and the other a stake."""
    host = await (await Guest(http, url, token("host")).open_table()).seat("Ana", "Zoë")
    for device, name in zip(DEVICES[1:], ("Ben", "Raj", "Troll"), strict=True):
        await (await Guest(http, url, token(device)).connect(host.code)).do("sit", name=name)
    await (host.do("sit", name="Mia") if stake else host.do("addbot"))
    await host.do("remove", name="Troll")
    rules = {"chips": 2, "wild": True, "dot_to_win": True}
    await host.do("setterms", rules=rules, stake=stake, real_dice=True, first_to=5)
    await host.do("reseat", order=host.table["ring"][::-1])

    async def play(last_roll):
        await host.do("deal", first="Ana")
        while host.turn:
            await host.do("roll", faces="CC" if host.turn["next"] else last_roll)

    await play("..")
    await host.do("end")
    await host.do("rematch", books=host.table["books"])
    await play("..")
    await play("CC")  # nobody wins, so the pot is carried
    await host.do("leave", name="Raj")
    await host.do("settle", name="Raj", books=host.table["books"])
    await host.do("autoplay", name="Ben", on=True)
    await host.do("deal", first="Zoë")
    await host.do("roll", faces="LR")
    options = {"pace": "quick", "timer": 30, "locked": True, "odds": False, "numbering": "456"}
    await host.do("setoptions", options=options)
    await host.do("roll", faces="LW.")
    return host.code


async def main(url):
    async with aiohttp.ClientSession() as http:
        codes = [await party(http, url, stake) for stake in ("", "$0.25")]
        tables = {code: await told(http, url, code) for code in codes}
    print(json.dumps(tables))


if __name__ == "__main__":
    asyncio.run(main(URL(sys.argv[1])))
