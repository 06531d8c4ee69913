"""What every runtime must do alike with std/process. Here `io STEP...` runs children.dawn."""

from tests.io.cases import NO_PROCESSES, Case

BOTH = "'sh:echo a; echo b >&2; echo c'"
# Prints how many children the program has, zombies among them, but for this one.
COUNT_CHILDREN = "'sh:grep -ls \"^PPid.*\\b$PPID$\" /proc/[0-9]*/status | grep -cv /$$/' run"
MISSING = "No such file or directory"

RUNS = {
    "both_outputs_and_the_status": (
        "io 'sh:cat; echo a; echo b >&2; exit 3' run text:in 'sh:kill $$' run cmd:cat text:in "
        r"'cmd:printf:\377' text:",
        r'(3, "a\n", "b\n") / process.failed sh: exit status 3 b / (143, "", "") / "in" / '
        "process.not_utf8 printf: its output is not UTF-8 at byte 0",
    ),
    "other_wires": (
        f"echo in > in; io {BOTH} stderr:merged run stderr:ours run cmd:cat stdin:in text: text:a",
        r'(0, "a\nb\nc\n", "") / b / (0, "a\nc\n", "") / "in\n" / '
        "process.invalid cat: its input needs a `Piped` stdin",
    ),
    "no_size_blocks": (
        "io cmd:tee:/dev/stderr echoes:3000000 cmd:true echoes:3000000",
        "(true, true) / (false, false)",
    ),
    "a_grandchild_is_heard_out": ("io 'sh:(sleep 0.2; echo late) &' run", r'(0, "late\n", "")'),
    "limits_kill": (
        "io cmd:sleep:600 run:50 'sh:exec >&- 2>&-; exec sleep 600' run:50 cmd:yes "
        f"run_capped:100000 {COUNT_CHILDREN}",
        "process.timed_out sleep: still running after 50 ms / "
        "process.timed_out sh: still running after 50 ms / "
        r'process.too_much_output yes: wrote more than 100000 bytes / (1, "0\n", "")',
    ),
    "the_environment": (
        "a=1 b=2 c=3 io 'sh:echo $a,${b-none},$c,$d' unset:b set:c:x set:c:4= set:d: text: "
        "cmd:env bare set:only:1 text:",
        r'"1,none,4=,\n" / "only=1\n"',
    ),
    "the_directory": (
        "mkdir d; echo 'echo in ${PWD##*/} $1' > d/s; chmod +x d/s;"
        "io dir:d 'cmd:./s:$a b' text: dir:none run dir:d/s run",
        rf'"in d $a b\n" / file.not_found none: {MISSING} / fault d/s: Not a directory',
    ),
    "text_that_is_not_ascii": (
        "mkdir é; io dir:é set:v:文 'sh:echo $v é ${PWD##*/}' text: spawn:none:é/é:ours wait "
        "cmd:noné run cmd:sleep:600 spawn:pipe:pipe:ours wait:10 terminate wait; cat é/é",
        rf'"文 é é\n" / 0 / file.not_found noné: {MISSING} / None / 143 / 文 é é',
    ),
    "what_cannot_start": (
        "touch f; ulimit -n 100; io run cmd:none $(yes run | head -50) cmd:./f run cmd:a:NUL run "
        "cmd:true spawn:merged:pipe:pipe spawn:absent:pipe:pipe set:a=b:1 run | uniq",
        f"process.invalid there is no program to run / file.not_found none: {MISSING} / "
        "fault ./f: Permission denied / process.invalid a: an argument cannot hold NUL / "
        f"process.invalid true: only stderr can be `Merged` / file.not_found absent: {MISSING} / "
        'process.invalid true: a variable cannot be named "a=b"',
    ),
    "the_status_when_sigchld_is_ignored": (
        "env --ignore-signal=CHLD io 'sh:exit 3' run",
        '(3, "", "")',
    ),
}

SPAWNS = {
    "a_conversation_needs_no_flush": (
        "io 'sh:echo $$; echo e >&2; cat' spawn:pipe:pipe:pipe is_pid error_line send:a line "
        "send:b line wait:0 wait wait line release wait kill line",
        'true / Some("e") / Some("a") / Some("b") / None / 0 / 0 / None / '
        "process.closed sh: the child has been released / "
        "process.closed sh: the child has been released / "
        "file.closed stdout of sh: the file is closed",
    ),
    "signals": (
        "io cmd:sleep:600 spawn:none:none:ours terminate wait kill "
        "spawn:none:none:ours kill wait:0 terminate",
        "143 / Some(137)",
    ),
    "no_child_is_left": (
        "io cmd:yes with cmd:sleep:600 with_err with_panic 'sh:sleep 0.1; cat > out' with_input:a "
        f"{COUNT_CHILDREN}; cat out",
        '(Some("y"), 141) / fault stdout of sleep: Illegal seek / panic cannot read -1 bytes / '
        r'((), 0) / (1, "0\n", "") / a',
    ),
    "a_child_that_does_not_read": (
        "io cmd:true spawn:pipe:none:ours wait:60000 send:a wait",
        "Some(0) / 0",
    ),
    "wires": (
        f"echo in > in; seq 99 > log; ln -s log link; io say:first {BOTH} "
        "spawn:none:ours:merged wait "
        "spawn:none:log:link wait spawn:none:none:pipe error_line wait "
        "cmd:cat spawn:in:d/out:ours wait; cat log d/out",
        'first / a / b / c / 0 / 0 / Some("b") / 0 / 0 / a / b / c / in',
    ),
    "a_pipeline": (
        "seq 50000 | io cmd:cat spawn:ours:pipe:ours cmd:wc:-l spawn:last:pipe:ours line wait",
        'Some("50000") / 0',
    ),
    "a_pipeline_cannot_skip_what_was_read_ahead": (
        "io cmd:seq:3 spawn:none:pipe:ours line cmd:cat spawn:last:pipe:ours line",
        'Some("1") / process.invalid cat: the stdout of seq has already been read from / Some("2")',
    ),
    "a_child_holds_no_other_pipe": (
        "io cmd:cat spawn:pipe:pipe:ours 'sh:ls /proc/$$/fd' text:",
        r'"0\n1\n2\n"',
    ),
}

CHILD_CASES = {
    f"process_{name}": Case(*case, NO_PROCESSES) for name, case in {**RUNS, **SPAWNS}.items()
}
