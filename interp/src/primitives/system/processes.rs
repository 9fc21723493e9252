//! Child processes. A handle is a process id, which stays ours until the child is reaped on closing.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::thread;

use super::reason::{Attempt, Reason, give};
use crate::primitives::Primitive;
use crate::value::Value;

/// The status of a child that a signal ended.
const SIGNALLED: i64 = u32::MAX as i64;

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "__process_start" => |_, args| give(start(args.list(0))),
        "__process_run" => |_, args| give(run(args.list(0), args.str(1))),
        "__process_wait" => |_, args| give(wait(args.int(0) as libc::id_t, args.bool(1))),
        "__process_kill" => |_, args| {
            // SAFETY: the id is that of a child that has not been reaped.
            unsafe { libc::kill(args.int(0) as libc::pid_t, libc::SIGKILL) };
            Ok(Value::Unit)
        },
        "__process_close" => |_, args| {
            // SAFETY: no status is asked for.
            unsafe { libc::waitpid(args.int(0) as libc::pid_t, std::ptr::null_mut(), libc::WNOHANG) };
            Ok(Value::Unit)
        },
        _ => return None,
    })
}

fn command(words: &[Value]) -> Command {
    let mut command = Command::new(words[0].to_string());
    command.args(words[1..].iter().map(Value::to_string));
    command
}

fn start(words: &[Value]) -> Attempt<i64> {
    Ok(command(words).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.id().into())
}

fn run(words: &[Value], input: &str) -> Attempt<Vec<Value>> {
    let mut child = command(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let pipe = child.stdin.take().filter(|_| !input.is_empty());
    let output = thread::scope(|scope| {
        // The child is free to leave its input unread.
        pipe.map(|mut pipe| scope.spawn(move || pipe.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    let text = |bytes: &[u8]| Value::from(&*String::from_utf8_lossy(bytes));
    Ok(vec![Value::Int(output.status.code().map_or(SIGNALLED, i64::from)), text(&output.stdout), text(&output.stderr)])
}

/// `Child::wait` would reap it, and another thread could then kill a stranger that had been given its id.
fn wait(id: libc::id_t, block: bool) -> Attempt<i64> {
    let options = libc::WEXITED | libc::WNOWAIT | if block { 0 } else { libc::WNOHANG };
    // SAFETY: a zeroed `siginfo_t` is valid, and the fields read are those that `waitid` sets.
    unsafe {
        let mut end: libc::siginfo_t = std::mem::zeroed();
        while libc::waitid(libc::P_PID, id, &mut end, options) != 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error.into());
            }
        }
        if end.si_pid() == 0 {
            return Err(Reason::TimedOut);
        }
        Ok(if end.si_code == libc::CLD_EXITED { end.si_status().into() } else { SIGNALLED })
    }
}
