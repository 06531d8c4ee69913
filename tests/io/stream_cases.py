"""What every runtime must do alike with std/file. Here `io STEP...` runs streams.dawn."""

from tests.io.cases import Case

FULL = "fault /dev/full: No space left on device"
CLOSED = "file.closed a: the file is closed"
# Lines of many lengths, so that chunks end at every place in a character and in a CRLF.
MIXED = r"""$PYTHON -c '
open("clean", "wb").write("".join("\xe9\u6587" * (n % 7) + "\n" for n in range(9000)).encode() * 3)'
sed 's/$/\r/' clean > crlf;"""

LINES = {
    "ends_and_marks": Case(
        r"printf '\xef\xbb\xbfa\r\n\nb\rc\n\xef\xbb\xbfd' > f;"
        "io open:f:Read lines seek:0:FromStart line line line line line",
        '["a", "", "b\\rc", "\ufeffd"] / 0 / Some("a") / Some("") / Some("b\\rc") / '
        'Some("\ufeffd") / None',
    ),
    "none_at_all": Case(
        r"printf '\xef\xbb\xbf' > mark; echo > one; "
        "io lines open:mark:Read lines open:mark:Read line open:one:Read lines",
        '[] / [] / None / [""]',
    ),
    "across_chunks": Case(
        MIXED + "io open:crlf:Read echo open:clean:Read echo_one_by_one | cmp - <(cat clean clean);"
        "cat crlf | io echo | cmp - clean",
        "",
    ),
    "a_crlf_cut_by_a_chunk": Case(
        r"for n in 65533 65534 65535; do echo a; head -c $n /dev/zero; printf '\r\nb\n'; done > f;"
        r"io open:f:Read echo | cmp - <(tr -d '\r' < f)",
        "",
    ),
    "bad_utf8_is_named": Case(
        r"{ seq 30000; printf 'ab\xff\nc\n'; } > f; printf '\xff\xfea\0' > wide;"
        r"printf 'a\n\xff\n' | io lines:lossy open:f:Read line line count open:wide:Read line;"
        r"printf 'a\n\xc3\nb' | io line line line",
        '["a", "\ufffd"] / Some("1") / Some("2") / '
        "file.not_utf8 f: line 30001 is not UTF-8, at its byte 3 / "
        "file.not_utf8 wide: line 1 is not UTF-8: the file is in UTF-16 / "
        'Some("a") / file.not_utf8 stdin: line 2 is not UTF-8, at its byte 1 / Some("b")',
    ),
    "too_long": Case(
        r"printf '\xef\xbb\xbfabc\r\nabc\r\nabcd\n' > f;"
        "io open:f:Read lines:3 open:f:Read line:3 line:2 open:/dev/zero:Read lines:200000",
        'file.line_too_long f: line 3 is longer than 3 bytes / Some("abc") / '
        "file.line_too_long f: line 2 is longer than 2 bytes / "
        "file.line_too_long /dev/zero: line 1 is longer than 200000 bytes",
    ),
    "stdin_has_one_buffer": Case(
        r"printf 'a\r\nb\nc\nd\ne' | io io_line line open:/dev/stdin:Read line close io_line "
        "use:0 close seek:0:FromStart lines",
        'Some("a") / Some("b") / Some("c") / Some("d") / fault stdin: Illegal seek / ["e"]',
    ),
    "a_named_pipe": Case(
        "mkfifo p; { printf 'a\\nb'; sleep 0.1; echo c; } > p & io open:p:Read position lines sync",
        'fault p: Illegal seek / ["a", "bc"]',
    ),
}

BYTES = {
    "modes": Case(
        "umask 027; echo old > a; ln -s none link; io open:a:Write write:1 close open:a:Append "
        "write:2 position line close open:a:CreateNew open:link:CreateNew open:d/e:CreateNew "
        "write:3 close open:a:Read write:4; cat a d/e; echo; modes d/e",
        "file.wrong_mode a: not open for seeking / file.wrong_mode a: not open for reading / "
        "file.exists a: File exists / file.exists link: File exists / "
        "file.wrong_mode a: not open for writing / 123 / 640",
    ),
    "what_cannot_be_opened": Case(
        "touch f; io open:none:Read open:none:Update open:.:Read open:.:Write open:f/a:Read open::Read",
        "file.not_found none: No such file or directory / "
        "file.not_found none: No such file or directory / fault .: Is a directory / "
        "fault .: Is a directory / fault f/a: Not a directory / "
        "file.not_found : No such file or directory",
    ),
    "a_closed_file_reaches_no_other": Case(
        "io open:a:Write close open:b:Write use:3 write:x flush sync position close; cat a b",
        " / ".join([CLOSED] * 5),
    ),
    "copies_and_large_writes": Case(
        "io open:a:Write count_to:20000 write_many:70000 write:y sync position open:a:Read read:2 "
        "copy:b size; cmp <(seq 2 20000; head -c 70000 /dev/zero | tr '\\0' x; printf y) b",
        r'178895 / "1\n" / 178893 / 0',
    ),
    "seeking": Case(
        "printf 0123456789 > f; io open:f:Update read:2 position write:ab position read:1 "
        "seek:-2:FromEnd read:9 seek:-11:FromHere seek:9223372036854775807:FromHere "
        "seek:2:FromHere write:z seek:0:FromEnd close; tr '\\0' . < f",
        '"01" / 2 / 4 / "4" / 8 / "89" / fault f: Invalid argument / fault f: Invalid argument / '
        "12 / 13 / 01ab456789..z",
    ),
    "past_four_gigabytes": Case(
        "io open:f:Write seek:5000000000:FromStart write:end close open:f:Read seek:-2:FromEnd "
        "read:9; rm f",
        '5000000000 / 5000000001 / "nd"',
    ),
    "a_failed_write_is_never_lost": Case(
        "io with:/dev/full:a with_err:/dev/full with_panic:/dev/full "
        "open:/dev/full:Write write:a flush write:b sync close",
        f"{FULL} / file.wrong_mode /dev/full: not open for reading ({FULL[6:]}) / "
        f"panic {FULL[6:]} / " + " / ".join([FULL] * 4),
    ),
    "what_is_left_open_is_written": Case(
        "io open:a:Write write:1; io open:b:Write write:2 exit:3; echo $? $(cat a b);"
        "io open:/dev/full:Write write:a; echo $?",
        "3 12 / fatal: cannot write to /dev/full: No space left on device / 1",
    ),
    "a_panic_closes": Case(
        "touch empty; ulimit -n 100; io with_panic:a open_many:empty:300; cat a",
        "panic cannot read -1 bytes / kept",
    ),
}

STDOUT = {
    "is_in_order": Case(
        "echo old > log; io print:a use:1 write:b print:c open:/dev/stdout:Write write:d close "
        "use:1 close print:e >> log; cat log",
        "old / a / bc / de",
    ),
    "a_program_sees_head_go": Case(
        "{ io yes use:1 write:a | head -1 > out; yes | io echo | head -1 >> out; }; cat out",
        "closed / file.broken_pipe stdout: Broken pipe / file.broken_pipe stdout: Broken pipe / "
        "y / y",
    ),
}

PATHS = {
    "times": Case(
        "touch -d @1700000000.123456789 a; ln -s a link; mkdir d; io times:link "
        "set_times:link:1800000000999999999:1000 set_times:d:0:1700000000000001000 times:d "
        "set_times:a:-1:0 set_times:none:0:0 times:none; stat -c '%.6Y %.6X' a",
        "(1700000000123456000, 1700000000123456000) / (0, 1700000000000001000) / "
        "fault a: cannot set a time before 1970 / file.not_found none: No such file or directory / "
        "file.not_found none: No such file or directory / 1800000000.999999 0.000001",
    ),
    "syncing": Case(
        "touch f; mkfifo p; io sync_path:. sync_path:f sync_path:p sync_path:none",
        "file.not_found none: No such file or directory",
    ),
    "a_walk": Case(
        r"mkdir -p t/a/skipped/x t/a.b; echo 1 > t/a/Z; ln -s .. t/a/up; mkfifo t/p; touch t/$'\xff';"
        "ln -s t link; io walk:link/ walk:t/a/Z walk:none",
        '["link/a Directory 0", "link/a/Z Regular 2", "link/a/skipped Directory 0", '
        '"link/a/up Symlink 0", "link/a.b Directory 0", "link/p Special 0", '
        '"link/\ufffd Regular 0"] / fault t/a/Z: Not a directory / '
        "file.not_found none: No such file or directory",
    ),
}

RANDOM = {
    "bytes": Case(
        "io random:0 random:1 random:20001 random:-1",
        "(0, 0) / (1, 1) / (20001, 256) / panic random_bytes: n must not be negative",
    )
}

STREAM_CASES = {
    f"{group}_{name}": case
    for group, cases in {
        "stream_lines": LINES,
        "stream_bytes": BYTES,
        "stream_stdout": STDOUT,
        "stream_paths": PATHS,
        "random": RANDOM,
    }.items()
    for name, case in cases.items()
}
