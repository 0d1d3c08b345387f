"""Straight, Wild and Booty TRACS: three ways to score one trip through the deck."""
