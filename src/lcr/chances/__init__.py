"""The results of the odds, and the stories and forecasts made from them.

This package is plain Python, so it can be imported without NumPy or Numba.
"""
