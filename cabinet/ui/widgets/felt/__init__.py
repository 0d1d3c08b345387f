"""What the TRACS games that are played on green felt share."""
