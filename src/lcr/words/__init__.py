"""Turns events, amounts and odds into sentences, for the terminal, the page and speech."""
