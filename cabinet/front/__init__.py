"""The player's side of the cabinet: what is shown, what each button means, and when.

It does no I/O and reads no clock, but it is not pure: each part keeps the state of its own job.
Start at `front`, which joins the parts. `visibility` hides a result until it may be seen.
"""
