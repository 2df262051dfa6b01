"""Run the prover, without its cross-check, against the evaluator, and the checker against oracles.

Any disagreement is a failure.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from .cases import case
from .faults import BUDGET, attack, described, minimised
from .oracles import attack_meaning

#: One case in so many is a generated meaning, and the rest are instances of laws.
MEANINGS = 10


def _run(budget, seed):
    if seed % MEANINGS == 0:
        area, result = attack_meaning(seed)
        return seed, area, result.kind, result.detail
    area, claim, context, true = case(seed)
    result = attack(claim, context, true, budget)
    report = described(*minimised(claim, context, result, budget)) if result.kind == "fault" else None
    return seed, area, result.kind, report


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soundness", description=__doc__)
    parser.add_argument("--cases", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="the number of the first case")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--budget", type=int, default=BUDGET, help="the prover's work on one claim")
    arguments = parser.parse_args()
    tally = {}
    seeds = range(arguments.seed, arguments.seed + arguments.cases)
    with Pool(arguments.jobs) as pool:
        for seed, area, kind, report in pool.imap(partial(_run, arguments.budget), seeds, chunksize=50):
            tally.setdefault(area, Counter())[kind] += 1
            if report:
                print(f"case {seed}: {report}", flush=True)
    total = sum(tally.values(), Counter())
    kinds = ("proved", "conditional", "untested", "unproved", "fault")
    print(" " * 14 + "".join(f"{kind:>12}" for kind in kinds))
    for area, counts in (*sorted(tally.items()), ("all", total)):
        print(f"{area:14}" + "".join(f"{counts[kind]:12}" for kind in kinds))
    return 1 if total["fault"] else 0


if __name__ == "__main__":
    sys.exit(main())
