"""The exact odds of Black TRACS, and its best play."""
