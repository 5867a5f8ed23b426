"""Times each batch in Python and in Rust, by turns, on the same positions.

Install a release build of the package, and run this in the repository with a map as its argument.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import wayless

SIZES = {"locate": 1_000_000, "cast_rays": 200_000, "routes": 20_000, "travel_times": 300}
REPEATS = 15


def main(folder: Path) -> None:
    """Prints a table of the best times."""
    level, file = folder / "level.wnav", folder / "positions"
    wayless.open(sys.argv[1]).save(level)
    nav = wayless.open(level)
    positions = nav.random_positions(max(SIZES.values()))
    positions.tofile(file)
    command = ["cargo", "bench", "--quiet", "-p", "wayless-py", "--", str(level), str(file)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as rust:
        assert rust.stdin and rust.stdout
        print("| batch | size | Rust, ms | Python over Rust |\n|---|---:|---:|---:|")
        for name, size in SIZES.items():
            arguments = [positions[:size], positions[-size:]][: 1 if name == "locate" else 2]
            theirs, ours = [], []
            for _ in range(REPEATS):
                print(name, size, file=rust.stdin, flush=True)
                theirs.append(float(rust.stdout.readline()))
                began = time.perf_counter()
                getattr(nav, name)(*arguments)
                ours.append(time.perf_counter() - began)
            best = min(theirs)
            print(f"| `{name}` | {size:,} | {1000 * best:.1f} | {min(ours) / best:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
