"""DuckDB, as the program that `sql_process` starts. It imports nothing of tieout, to start quickly.

Requests and replies are pickled, on standard input and output. It ends when its input does.
"""

import faulthandler
import pickle
import sys
from typing import Any

import duckdb

BYTES_TO_A_ROW = 4096
"""On average, over as many rows as a query may return."""


class Server:
    def __init__(self, memory: int) -> None:
        self._root = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "memory_limit": f"{memory}B",
                "python_enable_replacements": False,
                "temp_directory": "",
                "threads": 1,  # floats are then added in the same order every time
            }
        )
        self._root.execute(
            "set global TimeZone = 'UTC'; set enable_external_access = false; set lock_configuration = true"
        )
        self._connection = self._root.cursor()

    def forget(self) -> None:
        """A connection's tables are its own."""
        self._connection.close()
        self._connection = self._root.cursor()

    def select(self, sql: str, tables: dict[str, Any], into: str | None, rows: int) -> bytes:
        """The columns and up to `rows` rows, pickled."""
        for name, table in tables.items():
            self._connection.register(name, table)
        statements = self._connection.extract_statements(sql)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise ValueError("the SQL must be one SELECT statement.")
        cursor = self._connection.execute(f'create temp table "{into}" as {sql}' if into else sql)
        result = pickle.dumps(([column[0] for column in cursor.description or []], cursor.fetchmany(rows)))
        if len(result) > (limit := rows * BYTES_TO_A_ROW):
            raise ValueError(f"the query returns more than {limit // 10**6:,} MB. Narrow it.")
        return result


def serve(server: Server) -> None:
    reply: tuple[str | None, object] = (None, None)
    while True:
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        faulthandler.cancel_dump_traceback_later()
        try:
            method, seconds, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        # Its parent stops a late query, unless it has been killed itself.
        faulthandler.dump_traceback_later(seconds + 10, exit=True)
        try:
            reply = (None, getattr(server, method)(*arguments))
        except Exception as error:
            reply = (type(error).__name__, str(error))


if __name__ == "__main__":
    serve(Server(int(sys.argv[1])))
