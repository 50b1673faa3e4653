"""Peers of the statistics of parts. Each imports its own library, since a process runs only one."""

import numpy as np
from peer import serve


def polars_rolling(values, size, statistic, p):
    import polars as pl

    series = pl.Series(values)
    if statistic == "quantile":
        return lambda: series.rolling_quantile(p, "linear", size)
    name = {"maximum": "max", "variance": "var"}.get(statistic, statistic)
    return lambda: getattr(series, f"rolling_{name}")(size)


def bottleneck_rolling(values, size, statistic, p, min_count=None):
    import bottleneck as bn

    if statistic == "variance":
        return lambda: bn.move_var(values, size, min_count, ddof=1)
    move = {"median": bn.move_median, "maximum": bn.move_max, "mean": bn.move_mean}[statistic]
    return lambda: move(values, size, min_count)


def scipy_rolling(values, size, statistic, p):
    from scipy import ndimage

    apply = {"median": ndimage.median_filter, "maximum": ndimage.maximum_filter1d}[statistic]
    return lambda: apply(values, size, origin=(size - 1) // 2)


def polars_rolling_by(values, times, span):
    import polars as pl

    series, by = pl.Series(values), pl.Series(times).set_sorted()
    return lambda: series.rolling_median_by(by, f"{span}i")


def pandas_rolling_by(values, times, span):
    import pandas as pd

    series = pd.Series(values, pd.to_datetime(times.astype(np.int64), unit="s"))
    return series.rolling(f"{span}s", min_periods=1).median


def polars_groups(values, keys):
    import polars as pl

    frame = pl.DataFrame({"key": keys, "value": values})
    return lambda: frame.group_by("key").agg(pl.col("value").median()).sort("key")["value"]


def pandas_groups(values, keys):
    import pandas as pd

    series = pd.Series(values)
    return lambda: series.groupby(keys).median()


def duckdb_groups(values, keys):
    import duckdb
    import pyarrow as pa

    connection = duckdb.connect(config={"threads": 1})
    connection.from_arrow(pa.table({"key": keys, "value": values})).create("data")
    query = "SELECT median(value) AS median FROM data GROUP BY key ORDER BY key"
    return lambda: connection.execute(query).fetchnumpy()["median"]


def numpy_sort_rows(values, width):
    rows = values.reshape(-1, width)

    def medians():
        ordered = np.sort(rows, axis=1)
        middle = ordered[:, width // 2]
        return middle if width % 2 else (ordered[:, width // 2 - 1] + middle) / 2

    return medians


def numpy_median_rows(values, width):
    return lambda: np.median(values.reshape(-1, width), axis=1)


def bottleneck_rows(values, width):
    import bottleneck as bn

    return lambda: bn.median(values.reshape(-1, width), axis=1)


serve(globals())
