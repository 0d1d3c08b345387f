"""What the odds of every game share: bets, the guard, advice, simulation and the par sheet."""
