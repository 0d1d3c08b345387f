"""Coins, games, payouts and faults in one list, with the credit after each.

entries   folds a day's records into what a person would call one happening
standing  finds how things stood as that day began: the credit, the tilts and the settings
reading   chooses the days: a span, a batch for the menu, or those near a time
meanings  says what a fault means for a coin that is in dispute
report    words the entries as rows, and says how things stood at the ends of a span
"""
