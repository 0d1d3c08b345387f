"""Slot TRACS: spin four wheels, then pick three cards for a flush."""
