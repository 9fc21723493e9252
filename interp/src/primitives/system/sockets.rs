//! TCP. A handle is a file descriptor, which `std/net.patlang` keeps open while any call uses it.

use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream, ToSocketAddrs};
use std::os::fd::{FromRawFd, IntoRawFd, RawFd};

use super::data;
use super::reason::{Attempt, Reason, give, give_done};
use crate::primitives::{Args, Primitive};
use crate::value::Value;

const READ_SIZE: usize = 65536;

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "__socket_listen" => |_, args| give(listen(args.int(0) as u16)),
        "__socket_port" => |_, args| give(port(&borrow(args))),
        "__socket_connect" => |_, args| give(connect(args.str(0), args.int(1) as u16)),
        "__socket_wait" => |_, args| give_done(wait(args.int(0) as RawFd, args.int(1) as i32)),
        "__socket_accept" => |_, args| give(accept(&borrow(args))),
        "__socket_read" => |_, args| give(read(&borrow(args))),
        "__socket_write" => |_, args| give_done(borrow::<TcpStream>(args).write_all(&data(&args[1]))),
        "__socket_finish" => |_, args| {
            let _ = borrow::<TcpStream>(args).shutdown(Shutdown::Write);
            Ok(Value::Unit)
        },
        "__socket_close" => |_, args| {
            drop(ManuallyDrop::into_inner(borrow::<TcpStream>(args)));
            Ok(Value::Unit)
        },
        _ => return None,
    })
}

fn borrow<Socket: FromRawFd>(args: &Args) -> ManuallyDrop<Socket> {
    // SAFETY: only `std/` has handles, and it passes none that is closed.
    ManuallyDrop::new(unsafe { Socket::from_raw_fd(args.int(0) as RawFd) })
}

fn listen(port: u16) -> Attempt<i64> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    listener.set_nonblocking(true)?;
    let handle = listener.into_raw_fd();
    // SAFETY: it only lengthens the queue of waiting clients, to what compiled programs have.
    unsafe { libc::listen(handle, libc::SOMAXCONN) };
    Ok(handle.into())
}

fn port(listener: &TcpListener) -> Attempt<i64> {
    Ok(listener.local_addr()?.port().into())
}

fn connected(stream: TcpStream) -> i64 {
    let _ = stream.set_nodelay(true);
    stream.into_raw_fd().into()
}

/// Of a name's several addresses, one that refuses says more than one that cannot be reached.
fn connect(host: &str, port: u16) -> Attempt<i64> {
    let mut reason = Reason::UnknownHost;
    for address in (host, port).to_socket_addrs().map_err(|_| reason)? {
        match TcpStream::connect(address) {
            Ok(stream) => return Ok(connected(stream)),
            Err(error) if reason != Reason::Refused => reason = error.into(),
            Err(_) => {}
        }
    }
    Err(reason)
}

fn wait(fd: RawFd, ms: i32) -> Attempt<()> {
    // SAFETY: it is given one entry, and told so.
    let ready = unsafe { libc::poll(&mut libc::pollfd { fd, events: libc::POLLIN, revents: 0 }, 1, ms) };
    if ready > 0 { Ok(()) } else { Err(Reason::TimedOut) }
}

fn accept(listener: &TcpListener) -> Attempt<i64> {
    match listener.accept() {
        Ok((stream, _)) => Ok(connected(stream)),
        Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::ConnectionAborted) => {
            Err(Reason::TimedOut)
        }
        Err(error) => Err(error.into()),
    }
}

fn read(mut stream: &TcpStream) -> Attempt<Value> {
    let mut bytes = vec![0; READ_SIZE];
    let count = stream.read(&mut bytes)?;
    bytes.truncate(count);
    Ok(Value::bytes(bytes))
}
