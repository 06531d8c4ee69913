"""The io that every runtime must do alike: a bash script for each case, and all that it prints.

`io STEP...` runs steps.dawn. io_test.py has the other commands that are not the system's.
"""

from dataclasses import dataclass

NO_PROCESSES = "it starts a process"
NO_TEMPORARIES = "it makes a temporary file"
NO_MODES = "it sets a mode"


@dataclass
class Case:
    script: str
    # With " / " for the end of a line.
    prints: str
    # Why wasm gives an Err instead. Each reason has a case of its own in WASM_REFUSALS.
    not_on_wasm: str = ""


STDIN = {
    "every_line_end": Case(
        r"printf 'a\nb\r\nc\r\rd' | io line line line line line line",
        'Some("a") / Some("b") / Some("c") / Some("") / Some("d") / None',
    ),
    "bytes_follow_a_whole_crlf": Case(
        r"printf '5\r\nhello\r\n\nx' | io line take:5 line take:9",
        r'Some("5") / "hello" / Some("") / "\nx"',
    ),
    "a_crlf_that_comes_in_two_parts": Case(
        r"{ printf 'a\r'; await test -s out; printf '\nb'; } | io line take:9 > out; cat out",
        'Some("a") / "b"',
    ),
    "half_a_crlf_is_not_ready": Case(
        r"{ printf 'a\r'; await test -s out; printf '\n'; } | io line ready:9000 take:9 > out; cat out",
        'Some("a") / false / ""',
    ),
    "a_line_feed_after_bytes_is_kept": Case(
        r"printf 'a\rb\nc' | io line take:1 line line", 'Some("a") / "b" / Some("") / Some("c")'
    ),
    "lines_across_buffers": Case(
        r"{ head -c 65535 /dev/zero; printf '\r\n'; head -c 200000 /dev/zero; } > in; io lines < in",
        "2 lines of 265535",
    ),
    "a_read_that_would_block_waits": Case(
        "slowly | nonblocking 0 io say:started line take:2 lines > out; cat out",
        r'started / Some("a") / "b\n" / 1 lines of 1',
    ),
    "asking_first_loses_nothing": Case(
        "slowly | io ready:9000 lines > out; cat out", "true / 3 lines of 3"
    ),
    "asking_leaves_stdin_blocking": Case(
        "slowly | { io ready:9000 line > out; cat; }; cat out", 'b / c / true / Some("a")'
    ),
    "asking_a_socket_loses_nothing": Case(
        "slowly | through_socket io ready:9000 lines > out; cat out", "true / 3 lines of 3"
    ),
    "silence_is_not_ready": Case("mkfifo in; io ready:0 ready:20 <> in", "false / false"),
    "the_end_is_not_ready": Case(
        "echo a > in; io ready:0 line ready:0 line < in", 'true / Some("a") / false / None'
    ),
    "a_directory_is_not_an_empty_input": Case(
        "io say:before lines < .; echo $?; io take:1 < .; echo $?",
        "before / fatal: cannot read stdin: Is a directory / 1 / "
        "fatal: cannot read stdin: Is a directory / 1",
    ),
    "a_write_only_file_is_not_an_empty_input": Case(
        "io line 0> in; echo $?", "fatal: cannot read stdin: Bad file descriptor / 1"
    ),
    "dev_stdin_has_the_rest_of_a_pipe": Case(
        r"printf 'a\r\nb\nc' | io line read:/dev/stdin line", r'Some("a") / "b\nc" / None'
    ),
    "dev_stdin_may_be_a_socket": Case("printf a | through_socket io read:/dev/stdin", '"a"'),
}

STDOUT = {
    "a_write_that_would_block_waits": Case(
        "nonblocking 1 io mkdirs:started print:50000 | once_started tail -n +2 | cmp - <(seq 50000)",
        "",
    ),
    "so_does_one_to_stderr": Case(
        "nonblocking 2 io mkdirs:started eprint:20000 2>&1 > out | once_started cmp - <(seq 20000)",
        "",
    ),
    "both_streams_keep_their_order": Case("io say:a eprint:1 say:b", "a / 1 / b"),
    "printing_is_buffered": Case(
        "count_writes io print:20000", "108894 bytes in fewer than 10 writes"
    ),
    "reading_does_not_undo_the_buffering": Case(
        "seq 2000 > in; count_writes io $(yes line | head -2000) < in",
        "24893 bytes in fewer than 10 writes",
    ),
    "a_flush_hands_over": Case("seen_while_running say:a flush compute", "a"),
    "a_sleep_hands_over": Case("seen_while_running say:a sleep:600000", "a"),
    "waiting_for_a_pipe_hands_over": Case("mkfifo p; seen_while_running say:a read:p", "a"),
    "dev_stdout_is_in_order": Case(
        "io say:a write:/dev/stdout:b append:/dev/fd/1:c write:/dev/stderr:d",
        "a / b / () / c / () / d / ()",
    ),
    "dev_stdout_keeps_a_file": Case(
        "ln -s /dev/stdout link; io say:a write:/dev/stdout:b append:link:c > log; cat log",
        "a / b / () / c / ()",
    ),
    "dev_stderr_keeps_a_log": Case(
        "echo old > log; io write:/dev/stderr:new 2>> log; cat log", "() / old / new"
    ),
    "a_sleep_is_never_short": Case("io short_sleeps:900000 short_sleeps:1900000", "0 / 0"),
}

SIGNALS = {
    **{
        f"sig{name.lower()}_while_computing": Case(
            f"start io mkdirs:started say:a compute > out; await_computing; stop {name}; cat out",
            f"{status} / () / a",
        )
        for name, status in [("HUP", 129), ("INT", 130), ("TERM", 143)]
    },
    "while_waiting_for_input": Case(
        "mkfifo in; start io say:a line <> in > out; await test -s out; stop TERM; cat out",
        "143 / a",
    ),
    # 15,000 lines are more than a pipe holds, and the last 13 KB of them wait in the buffer.
    "while_the_reader_is_behind": Case(
        """mkfifo p; start io mkdirs:started print:15000 compute 1<> p; exec 3< p
        await_computing; kill $pid; tail -n +2 <&3 | cmp - <(seq 15000); wait $pid; echo $?""",
        "143",
    ),
    "a_reader_that_is_stuck_cannot_keep_it_alive": Case(
        "mkfifo p; start io mkdirs:started print:900000 1<> p; once_started stop TERM", "143"
    ),
}

LINKED = (
    "mkdir -p releases/v2; ln -s releases/v2 now; echo outer > conf; echo inner > releases/conf;"
)

FILES = {
    "dot_dot_after_a_link_reads": Case(
        LINKED + "io read:now/../conf range:now/../conf:0:2 list:now/.. is_dir:now/../v2",
        r'"inner\n" / "in" / ["conf", "v2"] / true',
    ),
    "dot_dot_after_a_link_changes": Case(
        LINKED + "io write:now/../a:1 rename:now/../a:now/../b mkdirs:now/../c delete:now/../conf;"
        "ls . releases | xargs",
        "() / () / () / Deleted / .: conf now releases releases: b c v2",
    ),
    "dot_dot_in_a_links_target": Case(
        LINKED + "ln -s ../conf now/up; ln -s $PWD/conf absolute; io read:now/up read:absolute",
        r'"inner\n" / "outer\n"',
    ),
    "dot_dot_needs_a_directory": Case(
        "touch f; io exists:none/../f exists:f/../f exists:f/ exists:f/. delete:none/../f; ls",
        "false / false / false / false / NotFound / f",
    ),
    "the_working_directory_is_a_link": Case(LINKED + "cd now; io read:../conf", r'"inner\n"'),
    "a_working_directory_that_is_not_utf8": Case(
        r"mkdir $'\xff'; cd $'\xff'; echo a > f; io read:f", r'"a\n"'
    ),
    "a_link_is_deleted_and_not_its_target": Case(
        LINKED + "ln -s none broken; io is_link:now exists:broken delete:now delete:broken;"
        "ls . releases | xargs",
        "true / false / Deleted / Deleted / .: conf releases releases: conf v2",
    ),
    "a_write_goes_through_a_link": Case(
        "ln -s f link; io write:link:a append:link:b is_link:link; cat f", "() / () / true / a / b"
    ),
    "a_loop_of_links": Case("ln -s a a; io read:a", "Err a: Too many levels of symbolic links"),
    "last_slashes_in_a_rename": Case(
        "mkdir a; touch f; io rename:a/:b rename:b:c/ rename:f/:g rename:f:g/; ls",
        "() / () / Err f/ -> g: Not a directory / Err f -> g/: Not a directory / c / f",
    ),
    "ranges_of_a_file": Case(
        "printf 01234 > f; io range:f:1:2 range:f:3:9223372036854775807 range:f:5:1 "
        "range:f:9223372036854775806:9 range:f:9223372036854775807:9 range:.:0:0 range:none:0:1",
        '"12" / "34" / "" / "" / "" / Err .: Is a directory / Err none: No such file or directory',
    ),
    "a_range_past_four_gigabytes": Case(
        "truncate -s 5000000000 f; printf end >> f; io size:f range:f:5000000001:9; rm f",
        '5000000003 / "nd"',
    ),
    "a_pipe_has_no_ranges": Case(
        "mkfifo p; echo abc | io range:/dev/stdin:0:2 range:/dev/stdin:2:2 range:p:0:1 line",
        "Err /dev/stdin: Illegal seek / Err /dev/stdin: Illegal seek / Err p: Illegal seek / "
        'Some("abc")',
    ),
    "files_that_have_no_size": Case(
        "io range:/proc/version:1:4 range:/proc/self/status:1:3 read:/proc/sys/kernel/ostype "
        "range:/dev/zero:5:0 size:/dev/zero",
        r'"inux" / "ame" / "Linux\n" / "" / Err /dev/zero: not a regular file',
    ),
    "a_named_pipe_is_read_and_written": Case(
        "mkfifo p q; { echo a; sleep 0.1; echo b; } > p & cat q > out & io read:p write:q:c; wait;"
        "cat out",
        r'"a\nb\n" / () / c',
    ),
    "a_full_disk": Case(
        "io write:/dev/full:a append:/dev/full:a",
        "Err /dev/full: No space left on device / Err /dev/full: No space left on device",
    ),
    "a_large_directory": Case(
        r"mkdir d; (cd d; seq -f 'a-long-name-%g' 3000 | xargs touch $'\xff'); io count:d", "3001"
    ),
}

MODES = {
    "a_new_file_follows_the_umask": Case(
        "umask 027; io write:d/a:1 append:d/b:1; modes d d/a d/b", "() / () / 750 640 640"
    ),
    "every_bit_is_copied": Case(
        "touch a b; mkdir c d; chmod 6750 a; chmod 3775 c; io copy_mode:a:b copy_mode:c:d; modes b d",
        "() / () / 6750 3775",
        NO_MODES,
    ),
    "the_mode_of_a_link_is_its_targets": Case(
        "touch a b; chmod 600 a; ln -s a link; io copy_mode:link:b; modes b", "() / 600", NO_MODES
    ),
    "a_broken_link_has_no_mode": Case(
        "touch b; ln -s none link; io copy_mode:link:b copy_mode:b:none; modes b",
        "Err link -> b: No such file or directory / Err b -> none: No such file or directory / 644",
    ),
    "an_atomic_write_makes_a_file_as_a_write_does": Case(
        "umask 027; io replace:a:1; modes a; ls -A", "() / 640 / a", NO_TEMPORARIES
    ),
    "an_atomic_write_keeps_the_mode": Case(
        "touch a; chmod 2751 a; io replace:a:1; modes a; ls -A", "() / 2751 / a", NO_TEMPORARIES
    ),
    "an_atomic_write_replaces_only_a_file": Case(
        "mkfifo p; io replace:p:1; stat -c %F *", "Err p: not a regular file / fifo"
    ),
}

BOTH = "sh -c 'echo a long line; echo b >&2; echo c'"
CHILDREN = {
    "the_status": ("io run:: sh -c 'exit 3'; io run:: sh -c 'kill $$'", "3 / 143"),
    "the_status_when_sigchld_is_ignored": ("env --ignore-signal=CHLD io run:: sh -c 'exit 3'", "3"),
    "output_is_in_order": ("io say:a run:: echo b", "a / b / 0"),
    "two_files": (f"io run:out:err {BOTH}; cat out err", "0 / a long line / c / b"),
    "one_file": (f"io run:log:log {BOTH}; cat log", "0 / a long line / b / c"),
    "one_file_by_two_names": (
        f"ln -s log link; io run:link:./log {BOTH}; cat log",
        "0 / a long line / b / c",
    ),
    "stderr_into_our_stdout": (
        f"io say:ours run::/dev/stdout {BOTH} > log; cat log",
        "ours / a long line / b / c / 0",
    ),
    "the_streams_swapped": (
        f"io eprint:1 say:ours run:/dev/stderr:/dev/stdout {BOTH} > out 2> err; cat out err",
        "ours / b / 0 / 1 / a long line / c",
    ),
    "an_output_that_cannot_be_opened": (
        "io run:none/é: true; io run:out:. echo é",
        "Err none/é: No such file or directory / Err .: Is a directory",
    ),
    "words_that_are_not_ascii": (
        "io run:é: printf '[%s]' 文 '' '$HOME %s' $'\\n'; cat é",
        "0 / [文][][$HOME %s][ / ]",
    ),
    "a_long_word_that_is_not_ascii": (
        "io run:out: echo $(printf 'é%.0s' {1..50000}); wc -c < out",
        "0 / 100001",
    ),
    "a_program_that_cannot_start": (
        "mkdir d; touch f; echo '#!/none' > s; chmod +x s;"
        "for word in e é; do for p in none ./d ./f ./s; do io run:: $p $word; done; done | sort -u",
        "Err ./d: Permission denied / Err ./f: Permission denied / "
        "Err ./s: No such file or directory / Err none: No such file or directory",
    ),
    "the_environment_is_the_same_for_any_words": (
        "for word in e é; do env a.b=1 word=é io run:$word: env -u $word; done; cmp <(sort e) <(sort é);"
        "grep -c -x -e a.b=1 -e word=é é",
        "0 / 0 / 2",
    ),
    "stdin_is_inherited": ("echo a | io run:: sh -c 'cat; exit 4' é", "a / 4"),
}

CASES = {
    f"{group}_{name}": case
    for group, cases in {
        "stdin": STDIN,
        "stdout": STDOUT,
        "signal": SIGNALS,
        "file": FILES,
        "mode": MODES,
        "child": {name: Case(*case, NO_PROCESSES) for name, case in CHILDREN.items()},
    }.items()
    for name, case in cases.items()
}

WASM_REFUSALS = {
    NO_PROCESSES: Case("io run:out: true; ls", "Err io_run: no processes on wasi"),
    NO_TEMPORARIES: Case("io replace:a:1; ls -A", "Err cannot make a file beside a"),
    NO_MODES: Case("touch a b; chmod 600 a; io copy_mode:a:b", "Err a -> b: Not supported"),
}
