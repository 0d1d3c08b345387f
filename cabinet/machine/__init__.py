"""Credit, meters, payouts and tilts: pure functions from a state and an event to the next."""
