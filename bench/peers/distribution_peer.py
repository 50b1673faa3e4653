"""Peers of ranks, argsort, the mode, distinct counts and trimmed means. Each imports its own library."""

from peer import serve


def polars_argsort(values):
    import polars as pl

    return pl.Series(values).arg_sort


def numpy_argsort(values):
    return values.argsort


def polars_rank(values):
    import polars as pl

    return pl.Series(values).rank


def scipy_trim_mean(values, cut):
    from scipy.stats import trim_mean

    return lambda: trim_mean(values, cut)


def polars_by_key(values, keys, aggregate):
    import polars as pl

    frame = pl.DataFrame({"key": keys, "x": values})
    return lambda: frame.group_by("key").agg(aggregate(pl.col("x"))).sort("key")["x"]


def polars_mode(values, keys):
    return polars_by_key(values, keys, lambda x: x.mode().min())


def polars_n_unique(values, keys):
    return polars_by_key(values, keys, lambda x: x.n_unique())


serve(globals())
