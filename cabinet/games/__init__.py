"""One folder for each game. Only `registry` imports them."""
