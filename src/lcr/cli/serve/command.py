"""The `lcr serve` command and its options."""

from typing import Annotated

import typer

from lcr.cli import options


def serve(
    host: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="Listen only here, instead of on loopback and the home network."
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"Instead of {options.PORT}. 0 picks a free one."),
    ] = None,
    data: options.Data = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address that guests use, such as a proxy's."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Believe X-Forwarded-For from here. Repeatable."),
    ] = None,
) -> None:
    """Open the party table, for one screen or everyone's phones."""
    from lcr.cli.serve.hosting import host_tables

    with options.refusals():
        host_tables(
            host, port, options.data_folder(data), not no_browser, public_url, trusted_proxy or []
        )
