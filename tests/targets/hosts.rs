//! Libraries in C hosts, in Node and in a browser. The hosts and their libraries are in `hosts/`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::{fs, thread};

use tempfile::TempDir;

use crate::support::{repository, scratch};
use crate::{assert_fails, folder_with, shell};

const WINDOWS: &str = "--target x86_64-pc-windows-msvc";
const WARNINGS: &str = "-Wall -Wextra -Werror";

fn copy_of(path: &str) -> TempDir {
    let folder = scratch();
    for entry in fs::read_dir(repository(path)).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

/// Builds the three libraries with these options, and gives what the last command line prints.
fn with_libraries(options: &str, lines: &[&str]) -> String {
    let folder = copy_of("tests/targets/hosts");
    for name in ["pricing", "tally", "broken"] {
        shell(folder.path(), &format!("patc {options} {name}.patlang")).printed();
    }
    lines.iter().fold(String::new(), |_, line| shell(folder.path(), line).printed())
}

#[test]
fn a_c_host_links_static_libraries() {
    let link = format!("gcc {WARNINGS} host.c libpricing.a libtally.a libbroken.a -lm -o host");
    let as_cpp = format!("g++ {WARNINGS} -fsyntax-only -xc++ pricing.h");
    for backend in ["llvm", "c"] {
        let printed = with_libraries(&format!("--emit staticlib --backend {backend}"), &[&as_cpp, &link, "./host"]);
        assert_eq!(printed, "pricing starts\n");
    }
}

#[test]
fn a_c_host_loads_shared_libraries() {
    let link = format!("gcc {WARNINGS} host.c -L. -lpricing -ltally -lbroken -Wl,-rpath,. -o host");
    for options in ["-O2", "-O0", "--backend c"] {
        assert_eq!(with_libraries(&format!("--emit cdylib {options}"), &[&link, "./host"]), "pricing starts\n");
    }
}

#[test]
fn errors_and_ended_threads_leak_nothing() {
    let link = "clang-22 -fsanitize=address,undefined host.c libpricing.a libtally.a libbroken.a -o host";
    assert_eq!(with_libraries("--emit staticlib --sanitize address", &[link, "./host"]), "pricing starts\n");
}

#[test]
fn a_windows_host_links_static_libraries_and_dlls() {
    let system = format!("patc runtime {WINDOWS} system");
    let compile = format!(
        "clang-22 --target=x86_64-pc-windows-msvc {WARNINGS} -nostdlibinc -isystem system/os/windows/include -c host.c -o host.obj"
    );
    let link = "lld-link-22 /nodefaultlib /entry:mainCRTStartup /subsystem:console host.obj";
    for (emit, libraries) in [
        ("staticlib", "pricing.lib tally.lib broken.lib"),
        ("cdylib", "pricing.dll.lib tally.dll.lib broken.dll.lib system/ucrtbase.lib system/libpatrt.a"),
    ] {
        let lines = [&system, &compile, &format!("{link} {libraries}"), "wine host.exe"];
        assert_eq!(with_libraries(&format!("{WINDOWS} --emit {emit}"), &lines), "pricing starts\n");
    }
}

#[test]
fn a_node_host_loads_typed_modules() {
    let tsc = repository("node_modules/.bin/tsc");
    let check = &format!(
        "'{}' --ignoreConfig --strict --skipDefaultLibCheck --target esnext --module nodenext host.mts",
        tsc.display()
    );
    let lines = ["patc --target wasm32 --emit js echo.patlang", check, "node host.mjs"];
    let expected = r#""pricing starts\npricing starts\n" 10 18446744073709551614n 1 0
Hello, Zoë! true 0.5 200
pricing.patlang:5:18: error: a count of -4 is negative
[ 'pricing.patlang', '18' ] 301
RangeError RangeError RangeError
TypeError
broken.patlang:2:1: error: no stock
3 "ÉÉ typed\n"
echo.patlang:1: error: the host gives no function `shout` in the library `page`
"#;
    assert_eq!(with_libraries("--target wasm32 --emit cdylib", &lines), expected);
}

#[test]
fn the_example_page_shows_its_output_as_text() {
    let folder = copy_of("examples/web");
    shell(folder.path(), "patc --target wasm32 --emit js factors.patlang").printed();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let root = folder.path().to_owned();
    thread::spawn(move || serve(&listener, &root));

    let quiet =
        "--disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    // SAFETY: `geteuid` only reads. Chromium refuses to run as root inside its sandbox.
    let sandbox = if unsafe { libc::geteuid() } == 0 { "--no-sandbox" } else { "" };
    let browser =
        format!("chromium --headless {quiet} {sandbox} --user-data-dir=profile --virtual-time-budget=20000 --dump-dom");
    let page = shell(folder.path(), &format!("{browser} http://{address}/index.html?numbers=360+<b>x</b>")).printed();
    assert!(page.contains("360 = 2^3 × 3^2 × 5\n&lt;b&gt;x&lt;/b&gt; is not a whole number above 1\n</pre>"), "{page}");
}

/// As little of HTTP as a browser needs to load the files in `root`.
fn serve(listener: &TcpListener, root: &Path) {
    for mut stream in listener.incoming().flatten() {
        let root = root.to_owned();
        // A browser may open a connection and never use it.
        thread::spawn(move || {
            let head: Vec<String> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let name = head.first()?.split([' ', '?']).nth(1)?.rsplit('/').next()?;
            let kind = if name.ends_with(".mjs") { "text/javascript" } else { "text/html" };
            write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n").ok()?;
            stream.write_all(&fs::read(root.join(name)).ok()?).ok()
        });
    }
}

#[test]
fn a_name_that_would_clash_in_the_host_is_refused() {
    for name in ["free", "ready?", "template", "main_init"] {
        let folder = folder_with(&[("main.patlang", &format!("\nexport fn {name}() {{ }}"))]);
        let outcome = shell(folder.path(), "patc --emit cdylib main.patlang");
        assert_fails(&outcome, 1, &["main.patlang:2:", &format!("`{name}` cannot be exported")]);
    }
}

#[test]
fn a_header_that_patc_did_not_write_is_kept() {
    let folder = folder_with(&[("main.patlang", "export fn f() { }"), ("main.h", "/* Mine. */")]);
    assert_fails(&shell(folder.path(), "patc --emit cdylib main.patlang"), 2, &["would write over", "main.h"]);
    assert_eq!(fs::read_to_string(folder.path().join("main.h")).unwrap(), "/* Mine. */");
    for _ in 0..2 {
        shell(folder.path(), "patc --emit cdylib main.patlang -o libother.so").printed();
    }
}
