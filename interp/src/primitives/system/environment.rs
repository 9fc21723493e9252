//! What a program can ask about its surroundings: arguments, variables, clocks and the machine.

use std::fs::File;
use std::io::Read;
use std::time::Duration;
use std::{env, thread};

use super::reason::{Attempt, MAX_SIZE, Reason, give};
use crate::primitives::Primitive;
use crate::value::Value;

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "argv" => |machine, _| Ok(machine.process.arguments.iter().map(|word| Value::from(word.as_str())).collect()),
        "getenv" => |_, args| {
            let name = args.str(0);
            Ok(env::var(name).ok().filter(|_| !name.contains('=')).unwrap_or_default().into())
        },
        "sleep_ms" => |_, args| {
            super::flush();
            thread::sleep(Duration::from_millis(args.int(0).try_into().unwrap_or(0)));
            Ok(Value::Unit)
        },
        "os_target" => |_, _| Ok(env::consts::OS.into()),
        "cpu_count" => |_, _| Ok(Value::Int(cpu_count())),
        "program_path" => |_, _| Ok((*env::current_exe().unwrap_or_default().to_string_lossy()).into()),
        "__clock_ns" => |_, args| Ok(Value::Int(clock_ns(args.int(0) as usize))),
        "__random" => |_, args| give(random(args.int(0) as u64)),
        _ => return None,
    })
}

/// `available_parallelism` would also count a container's quota, which compiled programs do not.
fn cpu_count() -> i64 {
    // SAFETY: a zeroed set is valid, and the call is given its size.
    unsafe {
        let mut allowed: libc::cpu_set_t = std::mem::zeroed();
        libc::sched_getaffinity(0, size_of_val(&allowed), &mut allowed);
        libc::CPU_COUNT(&allowed).max(1).into()
    }
}

fn clock_ns(clock: usize) -> i64 {
    let clock = [libc::CLOCK_MONOTONIC, libc::CLOCK_REALTIME, libc::CLOCK_PROCESS_CPUTIME_ID][clock];
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it only writes to `now`.
    unsafe { libc::clock_gettime(clock, &mut now) };
    now.tv_sec * 1_000_000_000 + now.tv_nsec
}

fn random(count: u64) -> Attempt<Value> {
    if count > MAX_SIZE {
        return Err(Reason::TooLarge);
    }
    let mut bytes = vec![0; count as usize];
    File::open("/dev/urandom")?.read_exact(&mut bytes)?;
    Ok(Value::bytes(bytes))
}
