"""Serves tables over HTTP and WebSockets, from one aiohttp process.

The odds run in up to two subprocesses.
"""
