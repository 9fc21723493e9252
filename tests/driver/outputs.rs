use std::fs;
use std::os::unix::fs::{FileTypeExt, symlink};
use std::process::Stdio;

use crate::{HELLO, Project, WINDOWS, assert_fails, assert_has};

#[test]
fn each_kind_of_output_has_its_name_and_form() {
    let project = Project::new(HELLO);
    for (flags, name, mark) in [
        ("-O2", "main", &b"\x7fELF"[..]),
        ("--target wasm32", "main.wasm", b"\0asm"),
        (&format!("--target {WINDOWS}"), "main.exe", b"PE\0\0"),
        ("--emit obj", "main.o", b"\x7fELF"),
        ("--emit asm", "main.s", b"pat_program_main:"),
        ("--emit llvm-ir", "main.ll", b"@pat_program_main("),
        ("--emit c", "main.c", b"pat_program_main(void)"),
        ("--emit ir", "main.ir", b"pat_program_main"),
    ] {
        project.run(&format!("patc {flags} main.patlang")).printed();
        assert!(project.read(name).windows(mark.len()).any(|bytes| bytes == mark), "{flags}");
    }
    assert_eq!(project.run("./main").printed(), "hello\n");
    assert_eq!(project.run("patc --emit ir main.patlang -o -").printed(), project.text("main.ir"));
}

#[test]
fn an_object_links_with_the_runtime_that_patc_writes() {
    let project = Project::new(HELLO);
    project.run("patc --emit obj main.patlang").printed();
    project.run("patc runtime runtime").printed();
    project.run("cc main.o runtime/libpatrt.a -lm -o linked").printed();
    assert_eq!(project.run("./linked").printed(), "hello\n");
}

#[test]
fn hello_world_is_small() {
    let project = Project::new(HELLO);
    project.run("patc main.patlang").printed();
    project.run("llvm-strip-22 main").printed();
    project.run("patc --target wasm32 main.patlang").printed();
    let sizes = (project.read("main").len(), project.read("main.wasm").len());
    assert!(sizes.0 <= 60_000 && sizes.1 <= 20_000, "{sizes:?}");
}

#[test]
fn a_loop_with_no_effect_never_ends() {
    let through_tail_calls =
        "fn ping(n) { return pong(not n) }\nfn pong(n) { return ping(not n) }\nping(true)\nprint(1)\n";
    for source in ["let xs = [1]\nwhile true { let xs = [xs, xs] }\n", through_tail_calls] {
        let project = Project::new(source);
        for flags in ["-O2", "-O2 -g", "--backend c"] {
            project.run(&format!("patc {flags} main.patlang")).printed();
            let outcome = project.run("timeout 0.3 ./main");
            assert_eq!((outcome.status, outcome.stdout), (Some(124), vec![]), "{flags}: {source}");
        }
    }
}

#[test]
fn a_missing_folder_is_named() {
    let outcome = Project::new(HELLO).run("patc main.patlang -o absent/main");
    assert_fails(&outcome, 1, "cannot write `absent/main`: No such file or directory");
}

#[test]
fn the_subsystem_is_in_the_header() {
    let project = Project::new(HELLO);
    for (subsystem, name) in [("console", "IMAGE_SUBSYSTEM_WINDOWS_CUI"), ("windows", "IMAGE_SUBSYSTEM_WINDOWS_GUI")] {
        project.run(&format!("patc --target {WINDOWS} --subsystem {subsystem} main.patlang")).printed();
        assert_has(&project.run("llvm-readobj-22 --file-headers main.exe").printed(), name);
    }
}

#[test]
fn the_same_source_gives_the_same_bytes_in_any_folder() {
    let source = "fn half(n) { return n / 2 }\nprint(half(to_num(argv()[0])))\n";
    for target in ["x86_64-unknown-linux-gnu", WINDOWS, "wasm32"] {
        for flags in ["-O2", "-O0 -g"] {
            let [first, second] = [Project::new(source), Project::new(source)].map(|project| {
                project.run(&format!("patc {flags} --target {target} main.patlang -o out")).printed();
                project.read("out")
            });
            assert!(first == second, "{flags} {target}");
        }
    }
}

#[test]
fn a_failed_compile_leaves_the_old_output() {
    let project = Project::new("");
    project.write("main", "old");
    for source in ["print(", "extern \"absent\" fn f() -> int\nprint(f())\n"] {
        project.write("main.patlang", source);
        assert_fails(&project.run("patc --no-cache main.patlang"), 1, "main.patlang:1:");
        assert_eq!(project.text("main"), "old");
        assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 2);
    }
}

#[test]
fn a_crash_is_an_internal_error_that_leaves_the_old_output() {
    let project = Project::new("");
    project.write("out", "old");
    project.run("mkfifo pipe").printed();
    for signal in [libc::SIGSEGV, libc::SIGABRT] {
        let patc = project.command("patc pipe -o out").stderr(Stdio::piped()).spawn().unwrap();
        // Opening the pipe waits until patc is reading its source.
        let _source = fs::File::options().write(true).open(project.path("pipe")).unwrap();
        // SAFETY: the process is this test's child, and has not been waited for.
        unsafe { libc::kill(patc.id() as i32, signal) };
        let outcome = patc.wait_with_output().unwrap();
        assert_eq!(outcome.status.code(), Some(70));
        assert_has(&String::from_utf8_lossy(&outcome.stderr), "internal error in patc");
        assert_eq!(project.text("out"), "old");
    }
}

#[test]
fn no_source_is_written_over() {
    let project = Project::new("include \"part.txt\"\n");
    for name in ["part.txt", "bare", "other.patlang"] {
        project.write(name, HELLO);
    }
    symlink("part.txt", project.path("soft")).unwrap();
    fs::hard_link(project.path("part.txt"), project.path("hard")).unwrap();
    for output in ["main.patlang", "part.txt", "./part.txt", "soft", "hard", "other.patlang"] {
        assert_fails(&project.run(&format!("patc main.patlang -o {output}")), 2, "is a source file");
    }
    assert_fails(&project.run("patc bare"), 2, "is a source file");
    for name in ["part.txt", "bare", "other.patlang"] {
        assert_eq!(project.text(name), HELLO);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let project = Project::new(HELLO);
    fs::create_dir(project.path("main")).unwrap();
    assert_fails(&project.run("patc main.patlang"), 1, "cannot write `./main`");
    assert_fails(&project.run("patc main.patlang -o absent/out"), 1, "cannot write `absent/out`");
}

#[test]
fn a_link_or_a_pipe_stays_one() {
    let project = Project::new(HELLO);
    project.write("real", "old");
    symlink("real", project.path("link")).unwrap();
    project.run("patc main.patlang -o link").printed();
    assert!(project.path("link").is_symlink());
    assert_eq!(project.run("./real").printed(), "hello\n");

    project.run("mkfifo pipe").printed();
    let pipe = project.path("pipe");
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    project.run("patc main.patlang -o pipe").printed();
    assert!(fs::metadata(project.path("pipe")).unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap() == project.read("real"));
}

#[test]
fn a_function_may_have_a_name_from_c() {
    let source =
        "fn memcpy(n) { return n + 1 }\nfn pat_program_init(n) { return memcpy(n) * 2 }\nprint(pat_program_init(20))\n";
    assert_eq!(Project::new(source).run("patc run -O0 main.patlang").printed(), "42\n");
}
