"""The cabinet's voice: recipes rendered ahead of time by `make sounds`, and a speaker for them."""
