//! A small client of `patc lsp`, in a folder of its own.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::folder_with;
use crate::support::patc;

pub struct Client {
    folder: tempfile::TempDir,
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    /// The files are on disk, and not open.
    pub fn start(files: &[(&str, &str)]) -> Client {
        let mut server = patc().arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut client = Client { folder: folder_with(files), server, replies };
        let folders = json!([{ "uri": client.uri(""), "name": "" }]);
        client.request("initialize", json!({ "capabilities": {}, "workspaceFolders": folders })).unwrap();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, file: &str) -> String {
        let path = self.folder.path().join(file);
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');
        format!("file://{}", utf8_percent_encode(path.to_str().unwrap(), ESCAPED))
    }

    pub fn open(&mut self, file: &str, text: &str) {
        let document = json!({ "uri": self.uri(file), "languageId": "patlang", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    /// The result, or the message of the refusal.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.send(Request::new(1.into(), method.to_owned(), params).into());
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    /// A `textDocument/` request at a position, with any further parameters.
    pub fn ask(
        &mut self,
        method: &str,
        (file, line, character): (&str, u32, u32),
        mut params: Value,
    ) -> Result<Value, String> {
        params["textDocument"] = json!({ "uri": self.uri(file) });
        params["position"] = json!({ "line": line, "character": character });
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Waits for the file's next diagnostics.
    pub fn diagnostics(&mut self, file: &str) -> Value {
        loop {
            if let Message::Notification(notice) = self.receive()
                && notice.params["uri"] == self.uri(file)
            {
                return notice.params["diagnostics"].clone();
            }
        }
    }

    /// Gives the server's exit status.
    pub fn leave(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.replies).unwrap().expect("the server is running")
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.server.wait();
    }
}
