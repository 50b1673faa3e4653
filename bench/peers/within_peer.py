"""Peers of windows and ranks within groups. Each imports its own library, since a process runs only one."""

from peer import serve


def over_keys(expression, **columns):
    import polars as pl

    frame = pl.DataFrame(columns)
    within = expression(pl.col("values")).over("keys")
    return lambda: frame.select(within).to_series()


def polars_rolling(values, keys, times, size):
    return over_keys(lambda column: column.rolling_median(size), values=values, keys=keys)


def polars_rolling_by(values, keys, times, span):
    def median(column):
        return column.rolling_median_by("times", f"{span}i")

    return over_keys(median, values=values, keys=keys, times=times)


def polars_ranks(values, keys, times):
    return over_keys(lambda column: column.rank(), values=values, keys=keys)


def bottleneck_rolling_ranks(values, keys, times, size):
    """Its ranks are scaled to run from -1 to 1."""
    import bottleneck as bn

    return lambda: bn.move_rank(values, size)


def polars_rolling_ranks(values, keys, times, size):
    import polars as pl

    series = pl.Series(values)
    return lambda: series.rolling_rank(size)


serve(globals())
