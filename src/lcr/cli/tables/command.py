"""The `lcr tables` command, which checks its arguments and runs one job from `jobs.py`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from lcr import GameError
from lcr.cli import options

Job = Literal["list", "export", "backup", "delete", "host"]

# The minimum and the maximum number of arguments for each job.
_ARGUMENTS = {"list": (0, 0), "export": (1, 2), "backup": (1, 1), "delete": (1, 1), "host": (1, 1)}


def tables(
    job: Annotated[Job, typer.Argument(case_sensitive=False, metavar="[JOB]")] = "list",
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[TABLE] [PATH]")] = None,
    data: options.Data = None,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False,
) -> None:
    """List, export, back up or delete stored tables, or become a table's host again.

    \b
    lcr tables                     list them
    lcr tables export TABLE [DIR]  write its ledger, rolls and history
    lcr tables backup FILE         copy them all into one file
    lcr tables delete TABLE        erase one for good
    lcr tables host TABLE          get a link that makes a browser its first host

    TABLE is a code or a name.
    """
    from lcr.cli.tables import jobs
    from lcr.journal.database import Journal
    from lcr.journal.folder import TABLES

    given, folder = arguments or [], options.data_folder(data)
    with options.refusals():
        if not _ARGUMENTS[job][0] <= len(given) <= _ARGUMENTS[job][1]:
            raise GameError("tables.usage")
        if not (folder / TABLES).exists():
            if job != "list":
                raise GameError("tables.none", folder=folder)
            jobs.list_none(folder)
            return
        with closing(Journal(folder)) as journal:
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
                    jobs.host(journal, jobs.find(journal, given[0]), folder)
