"""The mathematics of each game. Nothing here knows of prices, settings or the cache."""
