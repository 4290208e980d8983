"""The game itself: rules, dice, rounds and evenings. It has no clock, no I/O and no sentences."""
