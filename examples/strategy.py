"""How bot.py picks a move."""

import random
from itertools import count, takewhile


def choose(board: list[list[str | None]], legal: list[dict[str, int]], me: str) -> dict[str, int]:
    """Makes its own longest line, or blocks a longer one. Put your own ideas here."""
    owner = {(r, c): seat for r, row in enumerate(board) for c, seat in enumerate(row)}

    def run(cell: dict[str, int], seat: str, down: int, right: int) -> int:
        beyond = ((cell["row"] + n * down, cell["column"] + n * right) for n in count(1))
        return len(list(takewhile(lambda at: owner.get(at) == seat, beyond)))

    def worth(cell: dict[str, int]) -> tuple[int, bool, float]:
        return max(
            (run(cell, seat, down, right) + run(cell, seat, -down, -right), seat == me, luck)
            for seat, luck in [("FIRST", random.random()), ("SECOND", random.random())]
            for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
        )

    return max(legal, key=worth)
