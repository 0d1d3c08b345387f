"""The Black TRACS table."""
