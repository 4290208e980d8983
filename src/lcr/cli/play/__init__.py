"""`lcr play`: an evening in the terminal."""
