"""The real cabinet on simulated wires: twins, virtual time, scripts and the drawn panel."""
