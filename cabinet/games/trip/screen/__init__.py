"""The table of the three trip games."""
