"""Synthesises the default theme's sounds."""
