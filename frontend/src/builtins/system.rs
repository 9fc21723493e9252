//! Input, output, files, processes, sockets, threads and fibers.
//!
//! The private primitives report trouble as a negative int, a reason that `std/system.patlang` puts into words.

use super::*;
use crate::kinds::Kinds;

const PATH: Param = text("path");
const FROM_TO: &[Param] = &[text("from"), text("to")];
const HANDLE: Param = int("handle");
const DATA: Param = only("data", Kinds::STRING.or(Kinds::BYTES));
const PID: Param = param("pid", Takes::Num);
const PORT: Param = param("port", Takes::Num);
const CONNECTION: Param = param("connection", Takes::Num);
const MS: Param = param("ms", Takes::Num);
const FUNCTION: Param = param("f", Takes::Callable);
const COMMAND: &[Param] = &[string("program"), rest("args")];

const TEXT_OR_REASON: Kinds = Kinds::STRING.or(Kinds::INT);
const LIST_OR_REASON: Kinds = Kinds::LIST.or(Kinds::INT);
const BYTES_OR_REASON: Kinds = Kinds::BYTES.or(Kinds::INT);

const fn system(name: &'static str, symbol: &'static str, params: &'static [Param], result: Kinds) -> Builtin {
    primitive(name, symbol, params, result).writes()
}

const fn wrapper(name: &'static str, params: &'static [Param], result: Kinds) -> Builtin {
    in_std(name, params, result).fails().writes()
}

const fn files(name: &'static str, params: &'static [Param], result: Kinds) -> Builtin {
    wrapper(name, params, result).needs(Capability::Files)
}

const fn process(name: &'static str, params: &'static [Param], result: Kinds) -> Builtin {
    wrapper(name, params, result).needs(Capability::Process)
}

const fn net(name: &'static str, params: &'static [Param], result: Kinds) -> Builtin {
    wrapper(name, params, result).needs(Capability::Net)
}

const fn threads(name: &'static str, params: &'static [Param], result: Kinds) -> Builtin {
    wrapper(name, params, result).calls().needs(Capability::Threads)
}

/// An example that starts with a connection to itself, whose ends are `near` and `far`.
macro_rules! connected {
    ($source:literal) => {
        concat!(
            "let port = tcp_listen(0)\nlet near = tcp_connect(\"127.0.0.1\", port)\nlet far = tcp_accept(port)\n",
            $source
        )
    };
}

/// An example that starts by naming the system's shell.
macro_rules! shell {
    ($source:literal) => {
        concat!(
            "let mut shell = [\"sh\", \"-c\"]\nif os_target() == \"windows\" { shell = [\"cmd\", \"/c\"] }\n",
            $source
        )
    };
}

pub const SECTIONS: &[Section] = &[
    Section { title: "Input and output", rows: INPUT_AND_OUTPUT },
    Section { title: "The environment", rows: ENVIRONMENT },
    Section { title: "Files", rows: FILES },
    Section { title: "Processes", rows: PROCESSES },
    Section { title: "Network", rows: NETWORK },
    Section { title: "Threads", rows: THREADS },
    Section { title: "Fibers", rows: FIBERS },
];

const INPUT_AND_OUTPUT: &[Builtin] = &[
    system("print", "pat_io_print", &[text("text").optional()], Kinds::UNIT)
        .doc("Writes the text and a line break to standard output. Lines from different threads do not mix.")
        .example("print([1, \"two\"])", "[1, two]\n"),
    system("print_inline", "pat_io_print_inline", &[text("text")], Kinds::UNIT)
        .doc("Writes the text to standard output, with no line break.")
        .example("print_inline(\"a\")\nprint(\"b\")", "ab\n"),
    system("print_error", "pat_io_print_error", &[text("text")], Kinds::UNIT)
        .doc("Writes the text and a line break to standard error.")
        .example("print_error(\"warning\")\nprint(\"result\")", "result\n"),
    wrapper("read_line", &[], Kinds::STRING)
        .doc("The next line of standard input without its line end, or `\"\"` at the end of input.")
        .example("print(\"name: \" + read_line())", "name: \n"),
    wrapper("try_read_line", &[], Kinds::LIST)
        .doc("`[\"Ok\", line]`, or `[\"Err\", message]` at the end of input.")
        .example("print(try_read_line())", "[Err, the input has ended]\n"),
    wrapper("read_all", &[], Kinds::STRING)
        .doc("The rest of standard input.")
        .example("print(read_all().length)", "0\n"),
    system("console_raw_enable", "pat_io_raw_enable", &[], Kinds::INT)
        .doc("Makes the terminal pass on each key at once, unechoed. Gives the old mode, or -1 without a terminal.")
        .example("print(console_raw_enable())", "-1\n"),
    system("console_raw_disable", "pat_io_raw_disable", &[param("mode", Takes::Num)], Kinds::UNIT)
        .doc("Restores the mode that `console_raw_enable` gave. The end of the program does so too.")
        .example("console_raw_disable(console_raw_enable())", ""),
    system("console_read_raw_byte", "pat_io_read_byte", &[], Kinds::INT)
        .doc("The next byte of standard input, or -1 at the end.")
        .example("print(console_read_raw_byte())", "-1\n"),
    wrapper("console_echo_str", &[text("text")], Kinds::UNIT)
        .doc("Writes the text to standard output at once, with no line break.")
        .example("console_echo_str(\"> \")\nprint()", "> \n"),
    system("__flush", "pat_io_flush", &[], Kinds::UNIT),
    // The next line, without trailing `\n` and `\r`, or all that is left. At the end there is no line: that is 0.
    system("__input_read", "pat_io_read", &[only("all", Kinds::BOOL)], TEXT_OR_REASON),
];

const ENVIRONMENT: &[Builtin] = &[
    primitive("argv", "pat_io_arguments", &[], Kinds::LIST)
        .doc("The program's arguments as a list of strings, without its name.")
        .example("print(argv())", "[]\n"),
    primitive("getenv", "pat_io_environment", &[text("name")], Kinds::STRING)
        .reads()
        .doc("The environment variable's value, or `\"\"` if it is not set or not UTF-8.")
        .example("print(getenv(\"NO_SUCH_VARIABLE\") == \"\")", "true\n"),
    wrapper("exit", &[int("status")], Kinds::NONE)
        .doc("Flushes output and ends the program with a status from 0 to 255.")
        .example("print(\"first\")\nexit(0)\nprint(\"second\")", "first\n"),
    wrapper("now_ms", &[], Kinds::INT)
        .doc("Milliseconds since 1970 UTC.")
        .example("print(now_ms() > 1700000000000)", "true\n"),
    wrapper("clock_ms", &[], Kinds::INT)
        .doc("Milliseconds on a clock that never goes back.")
        .example("let start = clock_ms()\nprint(clock_ms() >= start)", "true\n"),
    system("sleep_ms", "pat_io_sleep", &[MS], Kinds::UNIT)
        .doc("Flushes output and pauses the thread. A negative time is 0.")
        .example("let start = clock_ms()\nsleep_ms(5)\nprint(clock_ms() - start >= 4)", "true\n"),
    primitive("os_target", "pat_io_target", &[], Kinds::STRING)
        .reads()
        .doc("`\"linux\"`, `\"windows\"` or `\"wasi\"`.")
        .example("print(list_contains([\"linux\", \"windows\", \"wasi\"], os_target()))", "true\n"),
    primitive("cpu_count", "pat_io_cpu_count", &[], Kinds::INT)
        .reads()
        .doc("How many logical processors the program may use.")
        .example("print(cpu_count() >= 1)", "true\n"),
    primitive("program_path", "pat_io_program_path", &[], Kinds::STRING)
        .reads()
        .doc("The full path of the running executable. Under the interpreter, that is patc.")
        .example("print(program_path() != \"\")", "true\n"),
    wrapper("random_bytes", &[int("count")], Kinds::BYTES)
        .doc("A new buffer of random bytes from the system, fit for secrets.")
        .example("print(bytes_len(random_bytes(16)))", "16\n"),
    system("__exit", "pat_io_exit", &[int("status")], Kinds::UNIT),
    // Clock 0 never goes back, 1 counts from 1970, and 2 is the processor time of all the program's threads.
    system("__clock_ns", "pat_io_clock", &[int("clock")], Kinds::INT),
    system("__random", "pat_io_random", &[int("count")], BYTES_OR_REASON),
];

const FILES: &[Builtin] = &[
    files("read_file", &[PATH], Kinds::STRING)
        .doc("The file's text, unaltered. An error if it cannot be read or is not UTF-8.")
        .example("write_file(\"a.txt\", \"hello\")\nprint(read_file(\"a.txt\"))", "hello\n"),
    files("try_read_file", &[PATH], Kinds::LIST)
        .doc("`[\"Ok\", text]` or `[\"Err\", message]`.")
        .example("print(try_read_file(\"absent\")[1])", "cannot read \"absent\": there is no such file or folder\n"),
    files("write_file", &[PATH, any("data")], Kinds::BOOL)
        .doc("Creates or replaces the file with a text or a byte buffer, and makes missing folders. Gives `true`.")
        .example("print(write_file(\"notes/a.txt\", \"hello\"))", "true\n"),
    files("try_write_file", &[PATH, any("data")], Kinds::LIST)
        .doc("As `write_file`, giving `[\"Ok\", true]` or `[\"Err\", message]`.")
        .example("print(try_write_file(\"a.txt\", \"hello\"))", "[Ok, true]\n"),
    files("append_file", &[PATH, any("data")], Kinds::BOOL)
        .doc("Adds to the end of the file, making it and its folders if need be. Gives whether that worked.")
        .example("append_file(\"log\", \"a\")\nappend_file(\"log\", \"b\")\nprint(read_file(\"log\"))", "ab\n"),
    files("read_file_bytes", &[PATH, param("offset", Takes::Real), param("count", Takes::Real)], Kinds::LIST)
        .doc("Up to `count` bytes from `offset`, as a list of ints. `[]` if the file cannot be read.")
        .example("write_file(\"a.txt\", \"ABCD\")\nprint(read_file_bytes(\"a.txt\", 1, 2))", "[66, 67]\n"),
    files("try_read_bytes", &[PATH], Kinds::LIST)
        .doc("`[\"Ok\", buffer]` with the whole file in a byte buffer, or `[\"Err\", message]`.")
        .example("write_file(\"a.txt\", \"AB\")\nprint(bytes_to_list(try_read_bytes(\"a.txt\")[1]))", "[65, 66]\n"),
    files("read_file_b64", &[PATH], Kinds::STRING)
        .doc("The file's bytes in standard base64, padded, on one line.")
        .example("write_file(\"a.txt\", \"hello\")\nprint(read_file_b64(\"a.txt\"))", "aGVsbG8=\n"),
    files("file_exists", &[PATH], Kinds::STRING)
        .doc("The string `\"1\"` or `\"0\"`, both of which are true. Folders count, and links are followed.")
        .example("print(file_exists(\"absent\") == \"1\")", "false\n"),
    files("list_dir", &[PATH], Kinds::LIST)
        .doc("The names in a folder, sorted, with `/` after each folder's.")
        .example("write_file(\"d/b/c\", \"\")\nwrite_file(\"d/a\", \"\")\nprint(list_dir(\"d\"))", "[a, b/]\n"),
    files("make_directory", &[PATH], Kinds::BOOL)
        .doc("Makes the folder and those above it. Gives whether it is now there.")
        .example("print(make_directory(\"a/b\"))", "true\n"),
    files("rename_file", FROM_TO, Kinds::BOOL)
        .doc("Moves a file or folder, replacing a file, and makes missing folders. Gives `true`.")
        .example("write_file(\"a\", \"x\")\nrename_file(\"a\", \"b\")\nprint(read_file(\"b\"))", "x\n"),
    files("try_rename_file", FROM_TO, Kinds::BOOL)
        .doc("As `rename_file`, giving whether it worked.")
        .example("print(try_rename_file(\"absent\", \"b\"))", "false\n"),
    files("copy_file", FROM_TO, Kinds::STRING)
        .doc("Copies a file and its permissions. Gives `\"OK \"` and the copy's full path, or `\"ERR: \"` and why not.")
        .example("write_file(\"a\", \"x\")\ncopy_file(\"a\", \"b\")\nprint(read_file(\"b\"))", "x\n"),
    files("remove_file", &[PATH], Kinds::STRING)
        .doc("Removes a file or an empty folder. Gives `\"OK\"`, or `\"ERR: \"` and why not.")
        .example("write_file(\"a\", \"x\")\nprint(remove_file(\"a\"))", "OK\n"),
    files("cwd", &[], Kinds::STRING)
        .doc("The working folder's full path, with `/` between the parts.")
        .example("print(cwd() == path_absolute(\".\"))", "true\n"),
    files("set_cwd", &[PATH], Kinds::BOOL)
        .doc("Changes the working folder, for every thread. Gives whether that worked.")
        .example("make_directory(\"a\")\nset_cwd(\"a\")\nprint(path_basename(cwd()))", "a\n"),
    files("path_absolute", &[PATH], Kinds::STRING)
        .doc("The full path, without `.` and `..` parts. It need not exist, and links are not followed.")
        .example("print(path_absolute(\"a/../b\") == cwd() + \"/b\")", "true\n"),
    system("__file_read", "pat_file_read", &[PATH], TEXT_OR_REASON),
    system("__file_read_bytes", "pat_file_read_bytes", &[PATH, int("offset"), int("count")], BYTES_OR_REASON),
    system("__file_write", "pat_file_write", &[PATH, DATA, only("append", Kinds::BOOL)], Kinds::INT),
    // 0 for a file and 1 for a folder.
    system("__path_kind", "pat_path_kind", &[PATH], Kinds::INT),
    // The absolute path of something that exists, with links resolved.
    system("__path_resolve", "pat_path_resolve", &[PATH], TEXT_OR_REASON),
    system("__path_rename", "pat_path_rename", FROM_TO, Kinds::INT),
    system("__path_copy", "pat_path_copy", FROM_TO, Kinds::INT),
    system("__path_remove", "pat_path_remove", &[PATH], Kinds::INT),
    system("__folder_make", "pat_folder_make", &[PATH], Kinds::INT),
    system("__folder_enter", "pat_folder_enter", &[PATH], Kinds::INT),
    system("__folder_list", "pat_folder_list", &[PATH], LIST_OR_REASON),
];

const PROCESSES: &[Builtin] = &[
    process("exec_capture", COMMAND, Kinds::STRING)
        .doc("Runs a program, without a shell, and gives its output. If it fails, its error output is added.")
        .example(shell!("print(str_trim(exec_capture(shell[0], shell[1], \"echo hi\")))"), "hi\n"),
    process("try_exec", &[string("program"), list("args"), text("input").optional()], Kinds::LIST)
        .doc("Runs a program. `[\"Ok\", [status, output, error_output]]`, or `[\"Err\", message]` if it cannot start.")
        .example(shell!("print(try_exec(shell[0], [shell[1], \"exit 3\"]))"), "[Ok, [3, , ]]\n"),
    process("spawn", COMMAND, Kinds::INT)
        .doc("Starts a program, whose output is discarded, and gives an id for it. Ids are never reused.")
        .example(shell!("print(wait(spawn(shell[0], shell[1], \"exit 0\")))"), "0\n"),
    process("is_alive", &[PID], Kinds::BOOL)
        .doc("Whether this child is still running.")
        .example(shell!("let pid = spawn(shell[0], shell[1], \"exit 0\")\nwait(pid)\nprint(is_alive(pid))"), "false\n"),
    process("wait", &[PID], Kinds::INT)
        .doc("Waits for a child and gives its exit status, or -1 after a signal. Its id is then unknown.")
        .example(shell!("print(wait(spawn(shell[0], shell[1], \"exit 7\")))"), "7\n"),
    process("kill", &[PID], Kinds::BOOL)
        .doc("Ends a child outright and waits for it. Gives whether the id was known.")
        .example(
            shell!("let pid = spawn(shell[0], shell[1], \"exit 0\")\nprint([kill(pid), kill(pid)])"),
            "[true, false]\n",
        ),
    system("__process_start", "pat_process_start", &[list("command")], Kinds::INT),
    // A status has 32 bits, all set after a signal.
    system("__process_wait", "pat_process_wait", &[HANDLE, only("block", Kinds::BOOL)], Kinds::INT),
    system("__process_kill", "pat_process_kill", &[HANDLE], Kinds::UNIT),
    system("__process_close", "pat_process_close", &[HANDLE], Kinds::UNIT),
    // `[status, output, error_output]`
    system("__process_run", "pat_process_run", &[list("command"), string("input")], LIST_OR_REASON),
];

const NETWORK: &[Builtin] = &[
    net("tcp_listen", &[PORT], Kinds::INT)
        .doc("Listens on 127.0.0.1 and gives the port, which names the listener. Port 0 picks a free one.")
        .example("print(tcp_listen(0) > 0)", "true\n"),
    net("tcp_try_listen", &[PORT], Kinds::INT)
        .doc("As `tcp_listen`, but -1 if the port is in use.")
        .example("print(tcp_try_listen(tcp_listen(0)))", "-1\n"),
    net("tcp_unlisten", &[PORT], Kinds::UNIT)
        .doc("Closes the listener. An unknown one is ignored.")
        .example("let port = tcp_listen(0)\ntcp_unlisten(port)\nprint(tcp_listen(port) == port)", "true\n"),
    net("tcp_connect", &[string("host"), PORT], Kinds::INT)
        .doc("Connects to a name or an address. Connections are numbered from 1, and numbers are never reused.")
        .example("print(tcp_connect(\"127.0.0.1\", tcp_listen(0)))", "1\n"),
    net("tcp_try_connect", &[string("host"), PORT], Kinds::INT)
        .doc("As `tcp_connect`, but -1 if it is refused.")
        .example("print(tcp_try_connect(\"127.0.0.1\", tcp_listen(0)) != -1)", "true\n"),
    net("tcp_accept", &[PORT], Kinds::INT)
        .doc("Waits for a connection to the listener.")
        .example(connected!("print(far - near)"), "1\n"),
    net("tcp_accept_timeout", &[PORT, MS], Kinds::INT)
        .doc("As `tcp_accept`, but -1 after `ms` milliseconds.")
        .example("print(tcp_accept_timeout(tcp_listen(0), 1))", "-1\n"),
    net("tcp_read", &[CONNECTION], Kinds::STRING)
        .doc("Waits for text and gives what has come, or `\"\"` once the peer has closed. Characters arrive whole.")
        .example(connected!("tcp_write(near, \"hi\")\nprint(tcp_read(far))"), "hi\n"),
    net("tcp_read_or_empty", &[CONNECTION], Kinds::STRING)
        .doc("As `tcp_read`, but a failed read gives `\"\"`.")
        .example(connected!("tcp_write(near, \"hi\")\nprint(tcp_read_or_empty(far))"), "hi\n"),
    net("tcp_read_timeout", &[CONNECTION, MS], Kinds::STRING)
        .doc("As `tcp_read_or_empty`, but `\"\"` after `ms` milliseconds.")
        .example(connected!("print(tcp_read_timeout(far, 1) == \"\")"), "true\n"),
    net("tcp_read_status", &[CONNECTION, MS], Kinds::LIST)
        .doc("Waits up to `ms`. `[text, \"data\"]`, or `\"\"` with `\"wait\"`, `\"end\"` or `\"error\"`.")
        .example(connected!("tcp_close(near)\nprint(tcp_read_status(far, 5000)[1])"), "end\n"),
    net("tcp_read_bytes", &[CONNECTION, MS], Kinds::LIST)
        .doc("As `tcp_read_status`, with a byte buffer in place of the text.")
        .example(connected!("tcp_write(near, \"A\")\nprint(bytes_to_list(tcp_read_bytes(far, 5000)[0]))"), "[65]\n"),
    net("tcp_write", &[CONNECTION, any("data")], Kinds::BOOL)
        .doc("Sends all of a text or a byte buffer. Gives `true`.")
        .example(connected!("print(tcp_write(near, \"hi\"))"), "true\n"),
    net("tcp_try_write", &[CONNECTION, any("data")], Kinds::BOOL)
        .doc("As `tcp_write`, but `false` if the peer has gone.")
        .example(connected!("print(tcp_try_write(near, \"hi\"))"), "true\n"),
    net("tcp_close", &[CONNECTION], Kinds::UNIT)
        .doc("Closes the connection, so that the peer sees an orderly end. An unknown one is ignored.")
        .example(connected!("tcp_close(near)\nprint(tcp_read(far) == \"\")"), "true\n"),
    system("__socket_listen", "pat_socket_listen", &[int("port")], Kinds::INT),
    system("__socket_port", "pat_socket_port", &[HANDLE], Kinds::INT),
    system("__socket_connect", "pat_socket_connect", &[string("host"), int("port")], Kinds::INT),
    // Waits up to `ms`, a short time, until an accept or a read would not.
    system("__socket_wait", "pat_socket_wait", &[HANDLE, int("ms")], Kinds::INT),
    system("__socket_accept", "pat_socket_accept", &[HANDLE], Kinds::INT),
    system("__socket_read", "pat_socket_read", &[HANDLE], BYTES_OR_REASON),
    system("__socket_write", "pat_socket_write", &[HANDLE, DATA], Kinds::INT),
    system("__socket_finish", "pat_socket_finish", &[HANDLE], Kinds::UNIT),
    system("__socket_close", "pat_socket_close", &[HANDLE], Kinds::UNIT),
    // Their text, with U+FFFD for what is not UTF-8.
    primitive("__bytes_decode", "pat_io_decode", &[only("bytes", Kinds::BYTES)], Kinds::STRING).reads(),
];

const THREADS: &[Builtin] = &[
    threads("parallel_map", &[list("items"), FUNCTION], Kinds::LIST)
        .doc("Calls the function on each item concurrently, and gives the results in order.")
        .example("fn square(x) { return x * x }\nprint(parallel_map([1, 2, 3], \"square\"))", "[1, 4, 9]\n"),
    threads("thread_spawn", &[FUNCTION, rest("args")], Kinds::INT)
        .doc("Calls the closure with the arguments on a new thread, and gives its id. An error there ends the program.")
        .example("print(thread_result(thread_spawn(|a, b| { return a + b }, 1, 2)))", "3\n"),
    threads("thread_poll", &[int("id")], Kinds::BOOL)
        .doc("Whether the thread's closure has returned. Never waits.")
        .example(
            "let id = thread_spawn(|| { 1 })\nwhile not thread_poll(id) { sleep_ms(1) }\nprint(\"done\")",
            "done\n",
        ),
    threads("thread_result", &[int("id")], Kinds::ANY)
        .doc("Waits for the thread and gives what its closure returned. Its id is then unknown.")
        .example("print(thread_result(thread_spawn(|| { return \"hi\" })))", "hi\n"),
    // Calls `f` with `args` on a new thread. An error there ends the program, unless it is kept for the join.
    system(
        "__thread_start",
        "pat_thread_start",
        &[only("f", Kinds::CLOSURE).owned(), list("args").owned(), only("keep_error", Kinds::BOOL)],
        Kinds::INT,
    )
    .catches()
    .needs(Capability::Threads),
    // Whether it ended within `ms`, or at all if that is negative.
    system("__thread_wait", "pat_thread_wait", &[HANDLE, int("ms")], Kinds::BOOL).calls(),
    // The result or the error of a thread that has ended. Like forgetting it, this ends the handle.
    system("__thread_join", "pat_thread_join", &[HANDLE], Kinds::ANY).fails().calls(),
    system("__thread_forget", "pat_thread_forget", &[HANDLE], Kinds::UNIT),
    // One lock for the shared state of `std/`, which a thread may take several times over.
    system("__lock", "pat_thread_lock_std", &[], Kinds::UNIT),
    system("__unlock", "pat_thread_unlock_std", &[], Kinds::UNIT),
    // One of eight values of the thread's own, unit at first.
    primitive("__thread_state_get", "pat_thread_state_get", &[int("slot")], Kinds::ANY).reads(),
    system("__thread_state_set", "pat_thread_state_set", &[int("slot"), any("value").owned()], Kinds::UNIT),
];

const FIBERS: &[Builtin] = &[
    system("fiber_new", "pat_fiber_new", &[FUNCTION.owned()], Kinds::INT)
        .needs(Capability::Fibers)
        .doc("The id of a new fiber for the function, which does not start yet.")
        .example("fn work(x) { return x }\nprint(fiber_new(\"work\"))", "1\n"),
    system("fiber_resume", "pat_fiber_resume", &[int("id"), any("value").owned().optional()], Kinds::ANY)
        .fails()
        .calls()
        .needs(Capability::Fibers)
        .doc("Runs the fiber until it yields or returns. `value` is its argument at first, then what its yield gives.")
        .example("fn double(x) { return 2 * x }\nprint(fiber_resume(fiber_new(\"double\"), 21))", "42\n"),
    system("fiber_yield", "pat_fiber_yield", &[any("value").owned().optional()], Kinds::ANY)
        .fails()
        .calls()
        .needs(Capability::Fibers)
        .doc("Suspends the running fiber, from any depth of calls, and hands `value` to its resumer.")
        .example("fn pause(x) { fiber_yield(\"half\") }\nprint(fiber_resume(fiber_new(\"pause\")))", "half\n"),
    system("fiber_alive", "pat_fiber_alive", &[int("id")], Kinds::BOOL)
        .fails()
        .needs(Capability::Fibers)
        .doc("Whether the fiber's function has yet to return.")
        .example("fn work(x) { return x }\nprint(fiber_alive(fiber_new(\"work\")))", "true\n"),
    wrapper("budgeted_run", &[param("ms", Takes::Real), FUNCTION, any("argument"), any("id")], Kinds::LIST)
        .calls()
        .needs(Capability::Fibers)
        .doc(
            "Starts a fiber, or resumes fiber `id`, for `ms` milliseconds. `[\"done\", result]` or `[\"paused\", id]`.",
        )
        .example("fn next(x) { return x + 1 }\nprint(budgeted_run(100, \"next\", 1, false))", "[done, 2]\n"),
    wrapper("budget_check", &[], Kinds::UNIT)
        .calls()
        .needs(Capability::Fibers)
        .doc("Yields if the running fiber has used up its budget.")
        .example("fn poll(x) { budget_check() }\nprint(budgeted_run(0, \"poll\", 1, false)[0])", "paused\n"),
    // The running fiber's deadline, by `__clock_ns(0)`, or -1. Setting that of no fiber does nothing.
    system("__fiber_deadline", "pat_fiber_deadline", &[], Kinds::INT),
    system("__fiber_deadline_set", "pat_fiber_deadline_set", &[int("id"), int("deadline")], Kinds::UNIT),
];
