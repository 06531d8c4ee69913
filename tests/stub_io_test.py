"""What a C stub and its program print, and where a stub's paths start."""

import functools
import os
import signal
import subprocess

from tests import harness
from tests.harness import DAWNC, PREFIX, TO_A_FULL_DISK

STUB = r"""
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include "dawn_ffi.h"
DAWN_FFI_REQUIRE(1);

static FILE* log_file;
static void at_end(void) { fputs("end\n", log_file); }

dawn_unit DAWN_EXTERN(say)(int64_t n) {
  if (!log_file) {
    log_file = fopen("log", "w");
    atexit(at_end);
  }
  fprintf(log_file, "%d\n", (int)n);
  printf("%d\n", (int)n);
  return DAWN_UNIT;
}
dawn_unit DAWN_EXTERN(raw)(void) { return write(1, "raw\n", 4) < 0; }
dawn_unit DAWN_EXTERN(quit)(bool is_tidy) { is_tidy ? exit(4) : _exit(5); }
dawn_unit DAWN_EXTERN(give_up)(void) { dawn_ffi_panic("from C"); return DAWN_UNIT; }
dawn_unit DAWN_EXTERN(block)(void) { fputs("blocked\n", stderr); return sleep(600); }

dawn_unit DAWN_EXTERN(files)(void) {
  char text[32] = "";
  FILE* file = fopen("f", "w+");
  fputs("0123456789", file);
  fseek(file, -4, SEEK_END);
  fputs("ab", file);
  printf("%ld", ftell(file));
  rewind(file);
  printf(" %s", fgets(text, sizeof text, file));
  printf(" %d", ftruncate(fileno(file), 3));
  fclose(file);
  file = fopen("f", "a");
  fputs("z", file);
  fclose(file);
  struct timespec times[] = {{5, 0}, {7, 0}};
  struct stat info;
  symlink("f", "link");
  link("f", "twin");
  utimensat(AT_FDCWD, "link", times, 0);
  stat("twin", &info);
  printf(" %d %d %d", (int)info.st_size, (int)info.st_nlink, (int)info.st_mtime);
  printf(" %.*s", (int)readlink("link", text, sizeof text), text);
  int links = 0;
  DIR* folder = opendir(".");
  for (struct dirent* entry; (entry = readdir(folder));) links += entry->d_type == DT_LNK;
  printf(" %d %d %d %d\n", links, open("f", O_CREAT | O_EXCL | O_WRONLY, 0666), isatty(1), getentropy(text, 8));
  return DAWN_UNIT;
}
"""
PROGRAM = """use std/io
fn say(n: Int) -> Unit !io = extern c "say"
fn raw() -> Unit !io = extern c "raw"
fn quit(is_tidy: Bool) -> Unit !io = extern c "quit"
fn give_up() -> Unit !io = extern c "give_up"
fn block() -> Unit !io = extern c "block"
fn files() -> Unit !io = extern c "files"
fn deep(n: Int) -> List[Int] = deep(n + 1) ++ [n]

pub fn main() -> Unit !io = {
  if args() == ["files"] { return files() }
  if args() == ["only_stub"] { return say(1) }
  println("1")
  say(2)
  println("3")
  raw()
  say(4)
  println("5")
  match args()[0] {
    "exit" -> io.with_exit_real(() => io.exit(3))
    "panic" -> panic("stop")
    "stub_exit" -> quit(true)
    "stub_exit_at_once" -> quit(false)
    "stub_panic" -> give_up()
    "fatal" -> println("${io.read_line()}")
    "overflow" -> println("${deep(0)}")
    "block" -> block()
    _ -> ()
  }
}
"""
PRINTED = "1\n2\n3\nraw\n4\n5\n"
# The status, and what the stub's file then holds.
ENDINGS = {
    "return": (0, "2\n4\nend\n"),
    "exit": (3, "2\n4\nend\n"),
    "panic": (1, "2\n4\nend\n"),
    "stub_exit": (4, "2\n4\nend\n"),
    "stub_exit_at_once": (5, ""),
    "stub_panic": (1, "2\n4\nend\n"),
    "overflow": (1, "2\n4\n"),
}


@functools.cache
def command_for(backend):
    folder = harness.new_folder()
    (folder / "src").mkdir()
    (folder / "dawn.toml").write_text('schema = 1\nname = "a"\n[native]\nsources = ["src/a.c"]\n')
    (folder / "src/a.c").write_text(STUB)
    (folder / "src/main.dawn").write_text(PROGRAM)
    flags = ["--target=wasm"] if backend == "wasm" else []
    built = harness.run(DAWNC, "build", "-O1", *flags, ".", "-o", "out", cwd=folder)
    assert built.status == 0, built.err
    runner = ["node", PREFIX / "share/dawn/runtime-wasm/run.mjs"] if flags else []
    return [*runner, folder / "out"]


class StubIo(harness.FolderTest):
    def check_every_ending(self, backend):
        for ending, (status, log) in ENDINGS.items():
            result = self.run_here(*command_for(backend), ending)
            found = (result.status, result.out, (self.folder / "log").read_text())
            self.assertEqual(found, (status, PRINTED, log), ending)

    def check_a_signal_while_a_stub_blocks(self, backend):
        pipe = subprocess.PIPE
        command = [*command_for(backend), "block"]
        with subprocess.Popen(command, cwd=self.folder, stdout=pipe, stderr=pipe) as program:
            os.read(program.stderr.fileno(), 1)
            program.terminate()
            self.assertEqual(program.stdout.read().decode(), PRINTED)
        self.assertEqual(program.returncode, -signal.SIGTERM)

    def check_a_full_disk_is_fatal(self, backend):
        result = self.run_here(*TO_A_FULL_DISK, *command_for(backend), "only_stub")
        self.assert_fails(result, 1, "fatal: cannot write to stdout: No space left on device")

    def check_files_in_the_working_folder(self, backend):
        result = self.run_here(*command_for(backend), "files")
        self.assert_prints(result, "8 012345ab89 0 4 2 7 f 1 -1 0 0\n")
        self.assertEqual((self.folder / "f").read_text(), "012z")

    def check_a_fatal_error(self, backend):
        from_a_folder = ["sh", "-c", 'exec "$@" <.', "sh"]
        result = self.run_here(*from_a_folder, *command_for(backend), "fatal")
        found = (result.status, result.out, (self.folder / "log").read_text())
        self.assertEqual(found, (1, PRINTED, "2\n4\n"))


for name, check in list(vars(StubIo).items()):
    for backend in ["native", "wasm"] if name.startswith("check_") else []:
        harness.add_test(StubIo, f"{name[6:]}_{backend}", check, backend)

if __name__ == "__main__":
    harness.main()
