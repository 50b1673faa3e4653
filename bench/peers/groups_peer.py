"""Peers of the folds of groups. Keys run from 1 to `count`, and results are in their order."""

from peer import serve


def numbagg_fold(values, keys, count, statistic):
    import numbagg

    fold = getattr(numbagg, f"group_nan{statistic}")
    # numbagg takes labels from 0, and is told how many there are.
    labels = keys - 1
    return lambda: fold(values, labels, num_labels=count)


def polars_fold(values, keys, count, statistic):
    import polars as pl

    frame = pl.DataFrame({"key": keys, "value": values})
    fold = getattr(pl.col("value"), statistic)()
    return lambda: frame.group_by("key").agg(fold).sort("key")["value"]


def polars_top_two(values, keys, count, statistic):
    import polars as pl

    frame = pl.DataFrame({"key": keys, "value": values})
    top = pl.col("value").top_k(2)
    return lambda: (
        frame.group_by("key")
        .agg(top)
        .explode("value", empty_as_null=True)
        .sort("key", "value", descending=[False, True])["value"]
    )


def duckdb_top_two(values, keys, count, statistic):
    import duckdb
    import pyarrow as pa

    connection = duckdb.connect(config={"threads": 1})
    connection.from_arrow(pa.table({"key": keys, "value": values})).create("data")
    query = "SELECT unnest(top) AS value FROM (SELECT key, max(value, 2) AS top FROM data GROUP BY key ORDER BY key)"
    return lambda: connection.execute(query).fetchnumpy()["value"]


serve(globals())
