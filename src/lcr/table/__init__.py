"""A party's table: seats and devices, requests and replies, and who may do what.

It needs only asyncio and the two `seams`, so it runs wherever Python does.
"""
