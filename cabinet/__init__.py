"""The software of a coin-operated TRACS arcade cabinet."""
