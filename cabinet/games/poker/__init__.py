"""Poker TRACS: a match of eight hands against three agents."""
