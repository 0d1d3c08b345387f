"""The software of a coin-operated TRACS arcade cabinet."""

__version__ = "0.2.0"
