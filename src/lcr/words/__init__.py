"""Events, amounts and odds as sentences, the same for the terminal, the page and speech."""
