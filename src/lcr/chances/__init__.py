"""What the odds answer, and what follows from that. Plain data, so no NumPy or Numba."""
