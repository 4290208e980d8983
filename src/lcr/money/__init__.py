"""Exact amounts, stakes, the ledger and who pays whom. It knows nothing of dice or rounds."""
