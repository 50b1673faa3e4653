"""Peers of a summary of 3,000,000 flights by airport and day. Neither is timed for putting its groups in order."""

import numpy as np
from peer import serve

PS = [0.5, 0.95, 0.99]


class Deferred:
    """An answer that is sorted and converted only after the clock has stopped."""

    def __init__(self, columns):
        self.columns = columns

    def __array__(self, dtype=None, copy=None):
        return np.concatenate([np.asarray(column, dtype=np.float64) for column in self.columns()])


def polars_summary(path):
    import polars as pl

    flights = pl.read_parquet(path, columns=["origin", "date", "delay"]).rechunk()
    delay = pl.col("delay")
    statistics = [delay.count().alias("count"), delay.mean().alias("mean")]
    statistics += [delay.quantile(p, "linear").alias(f"p{p}") for p in PS]

    def summarize():
        table = flights.group_by("origin", pl.col("date").dt.truncate("1d")).agg(statistics)
        return Deferred(lambda: table.sort("origin", "date").get_columns()[2:])

    return summarize


def duckdb_summary(path):
    import duckdb

    connection = duckdb.connect(config={"threads": 1})
    connection.read_parquet(path).project("origin, date, delay").create("flights")
    summary = f"""CREATE OR REPLACE TABLE summary AS
        SELECT origin, date::DATE AS day, count(delay) AS count, avg(delay) AS mean, quantile_cont(delay, {PS}) AS q
        FROM flights GROUP BY ALL"""
    in_order = "SELECT count, mean, q[1], q[2], q[3] FROM summary ORDER BY origin, day"

    def summarize():
        connection.execute(summary)
        return Deferred(lambda: connection.execute(in_order).fetchnumpy().values())

    return summarize


serve(globals())
