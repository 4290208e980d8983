"""The tables over HTTP and WebSockets: one aiohttp process, and a second for the odds."""
