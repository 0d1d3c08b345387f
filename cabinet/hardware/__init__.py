"""Decoders, drivers, and the two boards that they run on: a Pi's and a simulated one."""
