//! A stand-in for an Ollama server, on loopback. The test itself plays the server's part.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

pub const STREAMED: &str =
    "HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\nTransfer-Encoding: chunked\r\n\r\n";

pub struct Ollama(TcpListener);

pub struct Chat {
    pub request: Value,
    stream: TcpStream,
}

impl Ollama {
    pub fn start() -> Ollama {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Ollama(listener)
    }

    pub fn address(&self) -> String {
        self.0.local_addr().unwrap().to_string()
    }

    /// Waits for a request, and reads all of it.
    pub fn accept(&self) -> Chat {
        let (stream, _) = crate::eventually("a request", || self.0.accept());
        let mut reader = BufReader::new(&stream);
        let head: Vec<String> =
            reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        assert_eq!(head[0], "POST /api/chat HTTP/1.1");
        let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")).unwrap();
        let request = serde_json::from_reader(reader.take(length.parse().unwrap())).unwrap();
        Chat { request, stream }
    }
}

impl Chat {
    pub fn send(&mut self, text: &str) {
        self.stream.write_all(text.as_bytes()).unwrap();
    }
}

pub fn chunk(line: &Value) -> String {
    let line = format!("{line}\n");
    format!("{:x}\r\n{line}\r\n", line.len())
}

pub fn piece(text: &str) -> String {
    chunk(&json!({"model": "tiny", "message": {"role": "assistant", "content": text}, "done": false}))
}

pub fn ending() -> String {
    chunk(&json!({"model": "tiny", "message": {"role": "assistant", "content": ""}, "done": true})) + "0\r\n\r\n"
}
