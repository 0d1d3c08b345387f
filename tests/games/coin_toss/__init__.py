"""Coin Toss, a game with no choices. The tests copy this folder into cabinet/games."""
