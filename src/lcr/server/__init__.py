"""The tables over HTTP and WebSockets: one aiohttp process, and two more for the odds."""
