"""`lcr serve`: the party table."""
