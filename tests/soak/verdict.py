"""How the soak fails."""


class Unexplained(AssertionError):
    pass


def require(truth, complaint):
    if not truth:
        raise Unexplained(complaint)
