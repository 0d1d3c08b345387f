"""For whoever builds a cabinet: its wiring, and checks of the machine that it runs on."""
