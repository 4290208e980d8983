"""`lcr odds`: which seat is best, and how long a round takes."""
