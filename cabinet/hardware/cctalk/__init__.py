"""ccTalk: a coin acceptor and a hopper that answer requests on one shared wire.

`driver` gives each `device` (`acceptor`, `hopper`) its turns on the `bus`, which carries `frames`.
`coins` and `codes` decode what an acceptor says, and `flags` what a hopper does.
"""
