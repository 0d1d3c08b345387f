"""Video poker: five-card draw against a paytable, with a double-up."""
