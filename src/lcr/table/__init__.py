"""A party's table: seats and devices, requests and replies, and who may do what.

This package needs only asyncio and the two `interfaces`, so it also runs in a browser.
"""
