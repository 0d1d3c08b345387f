"""Black TRACS: match colours for longer than the dealer can."""
