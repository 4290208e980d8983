"""The party table: one aiohttp process on one SQLite file."""
