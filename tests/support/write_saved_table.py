"""Write tests/journal/saved/format_N.lcr for the present format, and what it must show.

Run it once for each new format. The files of released formats are never written again.
"""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from saving import downloaded
from scripts import moves
from tables import BEN, CODE, HOST, changes, write

import lcr
from lcr.journal.database import Journal
from lcr.journal.migrations import present_format
from lcr.table import actions

FOLDER = Path(__file__).parents[1] / "journal/saved"
TERMS = lcr.Terms(rules=lcr.Rules(wild=True), stake=lcr.read_stake("$0.25"), real_dice=True)
TWO_EVENINGS = [
    *(actions.SetName("The Lopez family"), lcr.Agree(TERMS)),
    *(actions.SitAll(("Ana", "Lily", "Zoë"), HOST), actions.Sit("Ben", BEN)),
    *(lcr.SharePurse("Lily", "Ana"), lcr.Deal("Ana"), *moves("CCC CCC CCC")),
    *(actions.PayAll((lcr.Pay("Zoë", "Ben", 1),)), lcr.End(), lcr.Rematch()),
    *(lcr.Rename("Ben", "Benny"), lcr.Deal("Lily"), *moves("CCC CCC CCC")),
    *(lcr.Leave("Zoë"), lcr.Deal("Ana"), *moves("LC. W..")),
]


async def main():
    with TemporaryDirectory() as folder, closing(Journal(Path(folder))) as journal:
        write(journal, changes(*TWO_EVENINGS))
        for name in "table.lcr", "ledger.csv":
            file = FOLDER / f"format_{present_format()}{Path(name).suffix}"
            file.write_bytes(await downloaded(journal, CODE, name))


if __name__ == "__main__":
    asyncio.run(main())
