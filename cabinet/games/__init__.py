"""The rules of each game: frozen tables, pure functions, and chance passed in."""
