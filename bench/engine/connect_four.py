"""Times Gridfold's Connect Four solver beside bitbully, on Pascal Pons's positions.

Both solve the same positions on one thread, with no opening book and an empty table for each.
Times are processor times of the search alone: reading a position and resetting a table are not
timed for either. The two take turns in batches, so a busy machine slows them alike.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bitbully.bitbully_core import BitBullyCore, BoardCore

SOLVER = Path(__file__).parents[2] / "target/release/examples/connect_four"
PUZZLES = Path(__file__).parents[2] / "engine/data/shipped.puzzles"
BATCH = 50
BOOK_SAMPLE = 60

# How many positions of each set are solved, from the top of its file.
SETS = {
    "Test_L3_R1": 1000,
    "Test_L2_R1": 1000,
    "Test_L2_R2": 1000,
    "Test_L1_R1": 1000,
    "Test_L1_R2": 200,
    "Test_L1_R3": 30,
}


@dataclass(frozen=True)
class Solution:
    score: int
    nodes: int
    nanoseconds: int


Solver = Callable[[list[str]], list[Solution]]


def gridfold(positions: list[str], *arguments: str) -> list[Solution]:
    lines = "".join(f"{position}\n" for position in positions)
    output = subprocess.check_output([SOLVER, *arguments], input=lines, text=True)
    return [Solution(*map(int, line.split())) for line in output.splitlines()]


def bitbully(driver: str) -> Solver:
    core = BitBullyCore()
    if core.isBookLoaded():
        sys.exit("bitbully loaded an opening book, so the comparison would be unfair.")

    def solve(position: str) -> Solution:
        board = BoardCore()
        if not board.setBoard([int(column) - 1 for column in position]):
            sys.exit(f"bitbully refused the position {position}.")
        core.resetTranspositionTable()
        core.resetNodeCounter()
        start = time.thread_time_ns()
        score = core.mtdf(board, 0) if driver == "mtdf" else core.nullWindow(board)
        nanoseconds = time.thread_time_ns() - start
        return Solution(score, core.getNodeCounter(), nanoseconds)

    return lambda positions: [solve(position) for position in positions]


def measure(file: Path, count: int, solvers: dict[str, Solver]) -> dict[str, list[Solution]]:
    """Each solver's solutions to the first positions of a file. A wrong score ends the run."""
    cases = [line.split() for line in file.read_text().splitlines()[:count]]
    results: dict[str, list[Solution]] = {name: [] for name in solvers}
    for start in range(0, len(cases), BATCH):
        batch = cases[start : start + BATCH]
        for name, solve in solvers.items():
            solutions = solve([position for position, _ in batch])
            for (position, score), solution in zip(batch, solutions, strict=True):
                if solution.score != int(score):
                    sys.exit(f"{name} scored {position} as {solution.score}, not {score}.")
            results[name] += solutions
    return results


def confirm_book() -> None:
    """Compares the book with bitbully on positions of six to eight random moves."""
    rng, positions = random.Random(1), list[str]()
    while len(positions) < BOOK_SAMPLE:
        columns, board = [rng.randrange(7) for _ in range(rng.randint(6, 8))], BoardCore()
        if all(board.play(column) and not board.hasWin() for column in columns):
            positions.append("".join(str(column + 1) for column in columns))
    scores = zip(positions, gridfold(positions, "book"), bitbully("mtdf")(positions), strict=True)
    for position, ours, theirs in scores:
        if ours.score != theirs.score:
            sys.exit(f"The book has {ours.score} for {position}, and bitbully {theirs.score}.")
    print(f"bitbully confirms {len(positions)} positions of the book.")


def confirm_puzzles() -> None:
    """Checks that at each step but the last, the solution's move alone wins in the time left."""
    core, lines = BitBullyCore(), PUZZLES.read_text().splitlines()
    lines = [line for line in lines if line.startswith("connect-four ")]
    for line in lines:
        setup, solution = (
            [ord(cell[0]) - ord("a") for cell in part.split()]
            for part in line.removeprefix("connect-four").split("/")
        )
        score = 22 - (len(setup) + len(solution) + 1) // 2
        for step in range(0, len(solution) - 1, 2):
            best = {}
            for column in range(7):
                board = BoardCore()
                if board.setBoard([*setup, *solution[:step], column]):
                    # A window around the puzzle's score spares it the exact score of a slow win.
                    value = -core.negamax(board, -score - 1, -score + 1, 0)
                    if board.hasWin() or value >= score:
                        best[column] = value
            if best != {solution[step]: score}:
                sys.exit(f"At move {step + 1} of `{line}`, bitbully has {best}.")
    print(f"bitbully confirms all {len(lines)} puzzles.")


def report(name: str, ours: list[Solution], theirs: list[Solution]) -> str:
    both = (ours, theirs)
    times = [sum(it.nanoseconds for it in solutions) / len(solutions) / 1e6 for solutions in both]
    nodes = [sum(it.nodes for it in solutions) / len(solutions) for solutions in both]
    return (
        f"| `{name}` | {len(ours):,} | {times[0]:.3f} | {times[1]:.3f} "
        f"| {times[1] / times[0]:.1f} | {nodes[0]:,.0f} | {nodes[1]:,.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"any of {', '.join(SETS)}")
    parser.add_argument("--count", type=int, help="solve this many positions of each set")
    parser.add_argument(
        "--driver", choices=["mtdf", "null-window"], default="mtdf", help="bitbully's search"
    )
    parser.add_argument("--confirm", action="store_true", help="check the puzzles and the book")
    options = parser.parse_args()
    if options.confirm:
        confirm_puzzles()
        confirm_book()
        return
    if options.count is not None and options.count < 1:
        parser.error("--count must be at least 1")
    reference = os.environ.get("GRIDFOLD_REFERENCE")
    if reference is None:
        parser.error("set GRIDFOLD_REFERENCE to the folder that holds connect-four/Test_*")
    files = [Path(reference, "connect-four", name) for name in options.sets or SETS]
    for file in files:
        if file.name not in SETS or not file.is_file():
            parser.error(f"there is no set at {file}")

    solvers: dict[str, Solver] = {"Gridfold": gridfold, "bitbully": bitbully(options.driver)}
    print("| Set | Positions | Gridfold, ms | bitbully, ms | Times as fast | Nodes | Its nodes |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    for file in files:
        results = measure(file, options.count or SETS[file.name], solvers)
        print(report(file.name, results["Gridfold"], results["bitbully"]), flush=True)


if __name__ == "__main__":
    main()
