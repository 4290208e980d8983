"""Set up a private environment in .venv on first use, then run the game or its tests.

python run.py              open the party table
python run.py play|odds    any other `lcr` command, with its options
python run.py test         run the tests, with any pytest options
"""

import sys

# This file must run on old Pythons too, so that they can print this message. All the code that
# needs newer syntax is in bootstrap/.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Left Center Right needs Python 3.11 or later, and this is "
        + sys.version.split()[0]
        + ".\nGet it from https://www.python.org/downloads/"
    )

if __name__ == "__main__":
    from bootstrap.commands import main

    main(sys.argv[1:])
