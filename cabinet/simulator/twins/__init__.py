"""Simulated devices: twins that behave, and fail, like the real ones behind the same drivers."""
