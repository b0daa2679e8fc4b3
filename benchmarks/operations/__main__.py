"""Run all trials, or those named: python -m benchmarks.operations [TRIAL ...]"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable

from benchmarks.operations import (
    cancellation,
    cluster,
    fuzzing,
    isolation,
    kills,
    latency,
    node,
    replicas,
    soak,
)
from benchmarks.operations.harness import Outcome


def main() -> int:
    trials: dict[str, Callable[[], Outcome]] = {
        "kills": lambda: kills.run(given.kills),
        "replicas-folder": replicas.on_a_folder,
        "replicas-s3": replicas.on_s3,
        "node": node.run,
        "dask": cluster.run,
        "cancellation": cancellation.run,
        "latency": latency.run,
        "soak": lambda: soak.run(given.soak_seconds),
        "fuzzing": lambda: fuzzing.run(given.requests, given.seed),
        "isolation": lambda: isolation.run(given.costly_seconds, given.seed, not given.skip_cases),
    }
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=", ".join(trials))
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--soak-seconds", type=float, default=300)
    parser.add_argument("--requests", type=int, default=10_000, help="how many to generate")
    parser.add_argument("--costly-seconds", type=float, default=600, help="of generated costly requests")
    parser.add_argument("--skip-cases", action="store_true", help="leave out the known costly ones")
    parser.add_argument("--seed", type=int, default=0, help="of the generated requests")
    given = parser.parse_args()
    if unknown := set(given.trials) - set(trials):
        parser.error(f"no such trial: {', '.join(sorted(unknown))}")
    print("| Trial | Target | Measured |\n|---|---|---|", flush=True)
    all_met = True
    for name in given.trials or trials:
        met, measured = trials[name]()
        print(f"| {name} | {'met' if met else 'MISSED'} | {measured} |", flush=True)
        all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
