"""The `lcr tables` command, which checks its arguments and runs one job from `jobs.py`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from lcr import GameError
from lcr.cli import options

Job = Literal["list", "export", "import", "backup", "delete", "host"]

_ARGUMENTS = {"list": (0,), "export": (1, 2)}
"""How many arguments a job can have. Every other job has one."""
_ONLY_READING = ("list", "export", "backup")


def tables(
    job: Annotated[Job, typer.Argument(case_sensitive=False, metavar="[JOB]")] = "list",
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[TABLE] [PATH]")] = None,
    data: options.Data = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Delete, or import a second copy, without asking.")
    ] = False,
) -> None:
    """List, export, import, back up or delete stored tables, or become a table's host again.

    \b
    lcr tables                     list them
    lcr tables export TABLE [DIR]  write its .lcr file, ledger, rolls and history
    lcr tables import FILE         add the table that an .lcr file holds
    lcr tables backup FILE         copy them all into one file
    lcr tables delete TABLE        erase one for good
    lcr tables host TABLE          get a link that makes a browser its first host

    TABLE is a code or a name.
    """
    from lcr.cli.tables import jobs
    from lcr.journal.database import Journal
    from lcr.journal.folder import TABLES, connect, connect_or_copy

    given, folder = arguments or [], options.data_folder(data)
    with options.refusals():
        if len(given) not in _ARGUMENTS.get(job, (1,)):
            raise GameError("tables.usage")
        if job == "import":
            jobs.import_table(Path(given[0]), folder, sure=yes)
            return
        if not (folder / TABLES).exists():
            if job != "list":
                raise GameError("tables.none", folder=folder)
            jobs.list_none(folder)
            return
        opening = connect_or_copy if job in _ONLY_READING else connect
        with closing(Journal(folder, opening)) as journal:
            match job:
                case "list":
                    jobs.list_all(journal, folder)
                case "backup":
                    jobs.back_up(journal, Path(given[0]))
                case "export":
                    jobs.export(journal, jobs.find(journal, given[0]), Path(*given[1:]))
                case "delete":
                    jobs.delete(journal, jobs.find(journal, given[0]), sure=yes)
                case "host":
                    jobs.print_host_link(journal, jobs.find(journal, given[0]))
