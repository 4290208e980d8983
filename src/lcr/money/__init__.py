"""Exact amounts, stakes, the ledger and who pays whom. This package knows nothing of dice."""
