"""The Poker TRACS table."""
