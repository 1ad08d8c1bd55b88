"""A table as Parquet. DuckDB writes it, from rows that wait on disk and not in memory."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.errors import LedgerError
from ledger.messages import Argument


def parquet_of(csv_rows: Iterable[bytes], columns: dict[str, str]) -> Iterator[bytes]:
    try:
        import duckdb
    except ImportError:
        raise LedgerError(
            'Parquet needs an extra. Install matchledger again from its folder as ".[parquet]", or use ',
            Argument("format", "csv"),
        ) from None
    with TemporaryDirectory(prefix="matchledger-") as folder:
        rows, table = Path(folder, "rows.csv.gz"), Path(folder, "table.parquet")
        with gzip.open(rows, "wb", compresslevel=1) as waiting:
            waiting.write(",".join(columns).encode() + b"\r\n")
            waiting.writelines(csv_rows)
        typed = ", ".join(f'TRY_CAST("{name}" AS {kind}) AS "{name}"' for name, kind in columns.items())
        as_text = ", ".join(f"'{name}': 'VARCHAR'" for name in columns)
        dialect = "header = true, auto_detect = false, delim = ',', quote = '\"', escape = '\"', new_line = '\\r\\n'"
        query = (
            f"SELECT {typed} FROM read_csv({_quoted(rows)}, {dialect}, buffer_size = 8000000, columns = {{{as_text}}})"
        )
        try:
            with duckdb.connect(config={"threads": 1, "memory_limit": "160MB", "temp_directory": folder}) as db:
                db.execute("SET enable_progress_bar = false")
                db.execute(
                    f"COPY ({query}) TO {_quoted(table)} (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 30000)"
                )
        except duckdb.Error as error:
            raise LedgerError(f"the Parquet file cannot be made ({str(error).splitlines()[0]})") from None
        with table.open("rb") as written:
            yield from iter(lambda: written.read(1 << 20), b"")


def _quoted(path: Path) -> str:
    return "'{}'".format(str(path).replace("'", "''"))
