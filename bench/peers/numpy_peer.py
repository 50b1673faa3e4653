"""Times one numpy operation. external.ts describes the arguments and the jobs."""

import sys
import time

import numpy as np
from peer import reply

DTYPES = {"Int32": np.int32, "Int": np.int64, "Float64": np.float64}

name, kind, rows, n, *rest = sys.argv[1:]
ps = np.array(rest, dtype=float)
k = int(ps[0]) if rest else 0

# Those that work in place return None.
operation = {
    "partition": lambda keys: keys.partition(k),
    "quantile": lambda keys: np.quantile(keys, ps),
    "sort": lambda keys: keys.sort(),
    "argsort": lambda keys: keys.argsort(),
    "argsort-stable": lambda keys: keys.argsort(kind="stable"),
    "top": lambda keys: np.sort(np.partition(keys, -k)[-k:])[::-1],
    "max": lambda keys: keys.max(),
    "sum": lambda keys: keys.sum(),
}[name]

# numpy asks for huge pages for its own large arrays, as the library does.
source = np.empty((int(rows), int(n)), DTYPES[kind])
work = np.empty_like(source)
each_row = list(work)


def turn(keys):
    work[:] = keys
    start = time.perf_counter_ns()
    answers = [operation(row) for row in each_row]
    return time.perf_counter_ns() - start, answers


while sys.stdin.buffer.readinto(source):
    # Warm up the code and the allocator on other orders, which teach the branch predictor nothing.
    turn(source[:, ::-1])
    turn(source[::-1, ::-1])
    nanoseconds, answers = turn(source)
    reply(nanoseconds, work if answers[0] is None else np.array(answers))
