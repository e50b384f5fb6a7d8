"""Defaults for callbacks that a caller has no use for."""


def do_nothing(*_: object) -> None:
    pass


def never() -> bool:
    return False
