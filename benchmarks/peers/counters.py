"""Reads JSON Lines files, splits them into lower-case words, and counts 2- to 4-grams seen five times or more.

Run as `python -m benchmarks.peers.counters TOOL THREADS FILE...`, so that each tool has a process of its own.
"""

import os
import sys

LENGTHS, MIN_COUNT = (2, 3, 4), 5
_WORD = "[[:alnum:]]+"


def with_polars(paths: list[str], threads: int) -> dict[int, list[int]]:
    os.environ["POLARS_MAX_THREADS"] = str(threads)
    import polars as pl

    words = (
        pl.scan_ndjson(paths, schema={"text": pl.String})
        .with_row_index("document")
        .select("document", word=pl.col("text").str.to_lowercase().str.extract_all(_WORD))
        .explode("word")
        .select("document", pl.col("word").cast(pl.Categorical).to_physical())
        .collect()
    )
    counts = {}
    for n in LENGTHS:
        columns = {f"word{offset}": pl.col("word").shift(-offset) for offset in range(n)}
        rows = words.lazy().select(**columns, inside=pl.col("document") == pl.col("document").shift(1 - n))
        frequent = rows.filter("inside").group_by(*columns).len().filter(pl.col("len") >= MIN_COUNT)
        counts[n] = frequent.collect()["len"].to_numpy()
    return counts


def with_duckdb(paths: list[str], threads: int) -> dict[int, list[int]]:
    import duckdb

    database = duckdb.connect(config={"threads": threads})
    database.execute(
        "CREATE TABLE documents AS SELECT list_transform(regexp_extract_all(lower(text), ?), lambda word: hash(word))"
        " AS words FROM read_ndjson(?, columns = {text: 'VARCHAR'})",
        [_WORD, paths],
    )
    counts = {}
    for n in LENGTHS:
        columns = ", ".join(f"unnest(words[{offset + 1}:]) AS word{offset}" for offset in range(n))
        names = ", ".join(f"word{offset}" for offset in range(n))
        counts[n] = database.execute(
            f"SELECT count(*) AS count FROM (SELECT {columns} FROM documents) WHERE word{n - 1} IS NOT NULL"
            f" GROUP BY {names} HAVING count >= {MIN_COUNT}"
        ).fetchnumpy()["count"]
    return counts


def with_acrofast(paths: list[str], threads: int) -> dict[int, list[int]]:
    import acrofast

    return acrofast.count_ngrams(paths, n=(LENGTHS[0], LENGTHS[-1]), min_count=MIN_COUNT, threads=threads).counts


TOOLS = {"polars": with_polars, "duckdb": with_duckdb, "acrofast": with_acrofast}

if __name__ == "__main__":
    tool, threads, *files = sys.argv[1:]
    print({n: len(counts) for n, counts in TOOLS[tool](files, int(threads)).items()})
