"""ccTalk: a coin acceptor and a hopper that answer questions on one shared wire."""
