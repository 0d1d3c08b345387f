"""The cabinet that joins all the parts, and the loop that runs it in real time."""
