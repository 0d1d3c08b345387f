"""What the devices' error codes and flags mean to the cabinet."""

# The acceptor's events. One that is not listed is an everyday reject, and its coin came back.
INHIBITED = frozenset((2, *range(128, 160)))
BLOCKED = {
    14: "credit sensor blocked",
    15: "sorter blocked",
    26: "reject sensor blocked",
    32: "manifold blocked",
}
SWALLOWED = {
    7: "a coin was lost in the sorter",
    31: "a coin was lost in the manifold",
    36: "a coin was swallowed",
}
FRAUD = {
    16: "sensors passed out of order",
    17: "a coin moved backwards",
    18: "a coin was too fast",
    19: "a coin was too slow",
    20: "a coin on a string",
    22: "the entry sensor was missed",
    23: "the credit sensor was reached early",
    24: "repeated rejects",
    25: "a known slug",
    29: "the gate was forced",
    40: "light shone on a sensor",
}
MISHAPS = {
    4: "wake-up timed out",
    5: "validation timed out",
    6: "a coin never reached the credit sensor",
    21: "the entry sensor timed out",
    27: "games overload",
    28: "too many meter pulses",
    30: "the gate did not open",
    34: "security status changed",
    35: "motor problem",
    39: "a coin was wrongly sorted",
    255: "unspecified alarm",
}

# The acceptor's self-check.
PATH_FAULTS = {3: "credit sensor", 8: "sorter sensors", 19: "return mechanism"}
OTHER_FAULTS = {
    1: "EEPROM checksum",
    2: "coils",
    4: "piezo sensor",
    20: "string mechanism",
    30: "ROM checksum",
    33: "supply voltage",
    34: "temperature",
    42: "gate stuck open",
    43: "gate stuck shut",
}

# The hopper's flag bytes, read as one little-endian number.
MEMORY_DAMAGED = 1 << 14
NEEDS_PIN = 1 << 15
POWER_LOST = 1 << 16
ENCRYPTED = 1 << 20
HOPPER_TROUBLES = {  # The tilt for each, most telling first.
    1 << 0: ("hopper-jam", "the motor stalled"),
    1 << 3: ("hopper-jam", "the exit is blocked"),
    1 << 5: ("hopper-jam", "a coin stuck in the exit"),
    1 << 12: ("hopper-jam", "reversing did not free it"),
    1 << 4: ("hopper-fault", "light shone on the exit sensor"),
    1 << 8: ("hopper-fault", "light shone on the exit sensor"),
    1 << 11: ("hopper-fault", "its sensors disagree"),
    1 << 13: ("hopper-fault", "a coil has failed"),
    1 << 17: ("hopper-fault", "it paid an unknown coin"),
    1 << 18: ("hopper-fault", "it wants a PIN"),
    1 << 19: ("hopper-fault", "it wants an encrypted command"),
    1 << 1: ("hopper-empty", ""),
}
NEEDS_RESET = POWER_LOST | sum(HOPPER_TROUBLES)
