"""The loops that join the parts: in real time, and in virtual time for scripts and tests."""
