"""The package `sqlite` on files. Its own `test` blocks cover what needs none."""

import contextlib
import sqlite3

from tests import harness
from tests.native.backends import MAVEN, blocks_of, commands_for

PROGRAM = r"""
use sqlite/sqlite.{Col, TxMode, Value, execute, load_extension, query, with_db, with_tx}

fn tell[T: Show](result: Result[T, ForeignError]) -> Unit !io =
  match result {
    Ok(value) -> println("${value}")
    Err(error) -> println("${error.kind}: ${error.message}")
  }

pub fn main() -> Unit !io = {
  let path = args()[0]
  tell(with_db(path, db => {
    execute(db, "create table t(a)")?
    with_tx(db, Immediate, () => {
      tell(with_db(path, other => execute(other, "insert into t values (0)")))
      execute(db, "insert into t values (?)", [Text("é")])
    })
  }))
  tell(with_db("file:there.db?mode=ro&query_only=off", db => execute(db, "drop table t"), allow_uri = true))
  tell(with_db("file:there.db?foreign_keys=on", db => query(db, "pragma foreign_keys", [], [ColInt]), allow_uri = true))
  tell(with_db("notes.txt", db => execute(db, "create table t(a)")))
  tell(with_db(":memory:", db => {
    tell(load_extension(db, "./absent"))
    load_extension(db, "./answer.so", "start")?
    tell(execute(db, "select load_extension('./answer.so', 'start')"))
    query(db, "select answer() as n", [], [ColInt])
  }))
}
"""
EXTENSION = """
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT1
static void answer(sqlite3_context* context, int n, sqlite3_value** values) { sqlite3_result_int(context, 42); }
int start(sqlite3* db, char** error, const sqlite3_api_routines* api) {
  SQLITE_EXTENSION_INIT2(api);
  return sqlite3_create_function(db, "answer", 0, SQLITE_UTF8, 0, answer, 0, 0);
}
"""
PRINTED = """sqlite.busy: database is locked
()
sqlite.readonly: attempt to write a readonly database
Rows { names: ["foreign_keys"], rows: [[Integer(0)]] }
sqlite.error: file is not a database
sqlite.extension: ./absent.so: cannot open shared object file: No such file or directory
sqlite.error: not authorized
Rows { names: ["n"], rows: [[Integer(42)]] }
"""
NOTES = "This is no database, and must stay as it is.\n" * 20


class Sqlite(harness.FolderTest):
    def rows_of(self, name, sql):
        with contextlib.closing(sqlite3.connect(self.folder / name)) as db:
            return db.execute(sql).fetchall()

    def test_files_locks_and_extensions(self):
        self.write("answer.c", EXTENSION)
        self.run_here("cc", "-shared", "-fPIC", "answer.c", "-o", "answer.so")
        self.rows_of("there.db", "create table t(a)")
        notes = self.write("notes.txt", NOTES)
        for number, command in enumerate(commands_for(PROGRAM)):
            name = f"file:{number} é%41?mode=memory#.db"
            self.assert_prints(self.run_here(*command, name, env={"LANG": "C.UTF-8"}), PRINTED)
            self.assertEqual(self.rows_of(name, "select a from t"), [("é",)])
        self.assertEqual(notes.read_text(), NOTES)

    def test_the_guides_example(self):
        self.write("a.dawn", blocks_of("sqlite.md", "dawn")[0])
        for drive in [self.dawnc, self.dawn]:
            self.assert_prints(
                drive("run", "a.dawn", env=MAVEN), blocks_of("sqlite.md", "output")[0]
            )

    def test_two_shipped_libraries_in_one_session(self):
        entries = [
            "use sqlite/sqlite",
            'sqlite.with_db(":memory:", sqlite.last_id)',
            "use http/http",
            "http.with_http_real(() => 1)",
            'sqlite.with_db(":memory:", sqlite.in_transaction)',
        ]
        self.assert_prints(
            self.dawnc("repl", stdin="\n".join(entries).encode()),
            "it: Result[Int, ForeignError] = Ok(0)\nit: Int = 1\nit: Result[Bool, ForeignError] = Ok(false)\n",
        )


if __name__ == "__main__":
    harness.main()
