"""What every game is built from: the interface, chance, decks, and high scores."""
