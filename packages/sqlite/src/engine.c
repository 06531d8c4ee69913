// The stubs of engine.dawn. Parameters count from 1, and columns from 0.
#include <sqlite3.h>

#include "dawn_ffi.h"
DAWN_FFI_REQUIRE(1);

static const char* kind_of(int code) {
  switch (code & 0xff) {
    case SQLITE_BUSY:
      return "sqlite.busy";
    case SQLITE_LOCKED:
      return "sqlite.locked";
    case SQLITE_READONLY:
      return "sqlite.readonly";
    case SQLITE_CANTOPEN:
      return "sqlite.cant_open";
    case SQLITE_CONSTRAINT:
      return "sqlite.constraint";
    case SQLITE_NOMEM:
      return "sqlite.no_memory";
    default:
      return "sqlite.error";
  }
}

static dawn_adt* last_error(sqlite3* db) {
  return dawn_ffi_err(kind_of(sqlite3_errcode(db)), sqlite3_errmsg(db));
}

static dawn_adt* outcome(sqlite3_stmt* statement, int code) {
  return code == SQLITE_OK ? dawn_ffi_ok(dawn_ffi_box_unit())
                           : last_error(sqlite3_db_handle(statement));
}

static void close_db(void* db) { sqlite3_close_v2(db); }

static void finalize(void* statement) { sqlite3_finalize(statement); }

dawn_adt* DAWN_EXTERN(sqlite_open)(dawn_str* uri) {
  sqlite3* db = NULL;
  int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI;
  if (sqlite3_open_v2(dawn_ffi_str_data(uri), &db, flags, NULL) != SQLITE_OK) {
    dawn_adt* error = last_error(db);
    close_db(db);
    return error;
  }
  // A library may have been built to start with extensions allowed.
  sqlite3_enable_load_extension(db, 0);
  return dawn_ffi_ok(dawn_ffi_hold(db, close_db));
}

bool DAWN_EXTERN(sqlite_in_transaction)(dawn_handle* db) {
  return sqlite3_get_autocommit(dawn_ffi_pointer(db)) == 0;
}

dawn_adt* DAWN_EXTERN(sqlite_load_extension)(dawn_handle* connection,
                                             dawn_str* path, dawn_str* entry) {
  sqlite3* db = dawn_ffi_pointer(connection);
  char* message = NULL;
  sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 1, NULL);
  int code = sqlite3_load_extension(
      db, dawn_ffi_str_data(path),
      dawn_ffi_str_len(entry) > 0 ? dawn_ffi_str_data(entry) : NULL, &message);
  sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, NULL);
  dawn_adt* result =
      code == SQLITE_OK
          ? dawn_ffi_ok(dawn_ffi_box_unit())
          : dawn_ffi_err(kind_of(code),
                         message != NULL ? message : sqlite3_errstr(code));
  sqlite3_free(message);
  return result;
}

dawn_adt* DAWN_EXTERN(sqlite_prepare)(dawn_handle* connection, dawn_str* sql) {
  sqlite3* db = dawn_ffi_pointer(connection);
  sqlite3_stmt* statement = NULL;
  int code =
      sqlite3_prepare_v2(db, dawn_ffi_str_data(sql), -1, &statement, NULL);
  return code == SQLITE_OK ? dawn_ffi_ok(dawn_ffi_hold(statement, finalize))
                           : last_error(db);
}

int64_t DAWN_EXTERN(sqlite_parameter_count)(dawn_handle* statement) {
  return sqlite3_bind_parameter_count(dawn_ffi_pointer(statement));
}

int64_t DAWN_EXTERN(sqlite_column_count)(dawn_handle* statement) {
  return sqlite3_column_count(dawn_ffi_pointer(statement));
}

dawn_str* DAWN_EXTERN(sqlite_column_name)(dawn_handle* statement,
                                          int64_t column) {
  const char* name =
      sqlite3_column_name(dawn_ffi_pointer(statement), (int)column);
  if (name == NULL) dawn_ffi_panic("out of memory");
  return dawn_ffi_str_from_cstr(name);
}

dawn_unit DAWN_EXTERN(sqlite_bind_null)(dawn_handle* statement, int64_t index) {
  sqlite3_bind_null(dawn_ffi_pointer(statement), (int)index);
  return DAWN_UNIT;
}

dawn_unit DAWN_EXTERN(sqlite_bind_int)(dawn_handle* statement, int64_t index,
                                       int64_t value) {
  sqlite3_bind_int64(dawn_ffi_pointer(statement), (int)index, value);
  return DAWN_UNIT;
}

dawn_unit DAWN_EXTERN(sqlite_bind_float)(dawn_handle* statement, int64_t index,
                                         double value) {
  sqlite3_bind_double(dawn_ffi_pointer(statement), (int)index, value);
  return DAWN_UNIT;
}

// SQLite copies the text, which is lent only for this call.
dawn_adt* DAWN_EXTERN(sqlite_bind_text)(dawn_handle* prepared, int64_t index,
                                        dawn_str* text) {
  sqlite3_stmt* statement = dawn_ffi_pointer(prepared);
  return outcome(statement, sqlite3_bind_text64(
                                statement, (int)index, dawn_ffi_str_data(text),
                                (sqlite3_uint64)dawn_ffi_str_len(text),
                                SQLITE_TRANSIENT, SQLITE_UTF8));
}

// The rows are the statement itself, which keeps the duty of finalizing.
dawn_adt* DAWN_EXTERN(sqlite_start)(dawn_handle* statement) {
  return dawn_ffi_ok(
      dawn_ffi_some(dawn_ffi_hold(dawn_ffi_pointer(statement), NULL)));
}

dawn_adt* DAWN_EXTERN(sqlite_advance)(dawn_handle* rows) {
  sqlite3_stmt* statement = dawn_ffi_pointer(rows);
  int code = sqlite3_step(statement);
  return code == SQLITE_ROW || code == SQLITE_DONE
             ? dawn_ffi_ok(dawn_ffi_box_bool(code == SQLITE_ROW))
             : last_error(sqlite3_db_handle(statement));
}

static bool is_null(dawn_handle* rows, int64_t column) {
  return sqlite3_column_type(dawn_ffi_pointer(rows), (int)column) ==
         SQLITE_NULL;
}

dawn_adt* DAWN_EXTERN(sqlite_int_at)(dawn_handle* rows, int64_t column) {
  if (is_null(rows, column)) return dawn_ffi_none();
  return dawn_ffi_some(dawn_ffi_box_int(
      sqlite3_column_int64(dawn_ffi_pointer(rows), (int)column)));
}

dawn_adt* DAWN_EXTERN(sqlite_float_at)(dawn_handle* rows, int64_t column) {
  if (is_null(rows, column)) return dawn_ffi_none();
  return dawn_ffi_some(dawn_ffi_box_float(
      sqlite3_column_double(dawn_ffi_pointer(rows), (int)column)));
}

dawn_adt* DAWN_EXTERN(sqlite_text_at)(dawn_handle* rows, int64_t column) {
  if (is_null(rows, column)) return dawn_ffi_none();
  sqlite3_stmt* statement = dawn_ffi_pointer(rows);
  const unsigned char* text = sqlite3_column_text(statement, (int)column);
  if (text == NULL) dawn_ffi_panic("out of memory");
  return dawn_ffi_some(
      dawn_ffi_bytes_copy(text, sqlite3_column_bytes(statement, (int)column)));
}
