"""What every Python peer does: read each job, time it, and reply. python.ts describes the jobs."""

import json
import sys
import time

import numpy as np


def read_inputs(described):
    """The arrays are copies, since numpy asks for huge pages for its own memory, as the library does."""
    inputs = described["parameters"]
    for name, dtype, size in described["arrays"]:
        inputs[name] = np.frombuffer(sys.stdin.buffer.read(size), dtype).copy()
    return inputs


def as_doubles(answer):
    """A number, array, series or frame. The items of a tuple go end to end, and a null becomes NaN."""
    if isinstance(answer, tuple):
        return np.concatenate([as_doubles(item) for item in answer])
    return np.asarray(answer, dtype=np.float64).ravel()


def reply(nanoseconds, answer):
    """peer-process.ts describes the reply."""
    doubles = as_doubles((nanoseconds, answer))
    sys.stdout.buffer.write(as_doubles((len(doubles), doubles)).tobytes())
    sys.stdout.buffer.flush()


def serve(operations):
    """An operation takes the inputs by name, builds its peer's own structures, and returns the call to time."""
    while line := sys.stdin.buffer.readline():
        call = operations[sys.argv[1]](**read_inputs(json.loads(line)))
        call()
        start = time.perf_counter_ns()
        answer = call()
        reply(time.perf_counter_ns() - start, answer)
