"""The ports of several rooms, from the one that a flag gives."""

MAX_PORT = 65535


def ports_from(first: int, count: int) -> list[int] | None:
    """None if they run out. A first port of 0 gives each room a 0, which is any free port."""
    ports = [first and first + number for number in range(count)]
    return ports if max(ports, default=0) <= MAX_PORT else None
