"""bot.py with another idea of a good move: any legal one."""

import asyncio
import random

import bot
import strategy


def choose(board: list[list[str | None]], legal: list[dict[str, int]], me: str) -> dict[str, int]:
    return random.choice(legal)


if __name__ == "__main__":
    strategy.choose = choose
    asyncio.run(bot.main())
