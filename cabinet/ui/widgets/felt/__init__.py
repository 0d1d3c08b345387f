"""The five TRACS games that are played on green felt.

cloth, pieces    the table, and the deck, chips and tricks that lie on it
panels           the prize, the counting aid and the high scores
teaching         what the help pages, lobby tiles and demonstrations share
trip, black, poker    each game's table, with its help and demonstration in a `_guide` module
"""
