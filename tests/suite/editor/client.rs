//! Plays an editor with one open file, against the real rust-analyzer.

use std::io::{BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

/// The codes by which a server asks for a request again.
const RETRY: [i64; 2] = [-32801, -32802];

/// A place is given as a piece of the text with `$0` in it.
pub struct Editor {
    server: Child,
    messages: Receiver<Value>,
    uri: String,
    text: String,
    /// Numbers both requests and versions.
    count: u64,
}

fn read_message(from: &mut impl BufRead) -> Option<Value> {
    let headers = Vec::from_iter(from.lines().map_while(Result::ok).take_while(|l| !l.is_empty()));
    let length = headers.iter().find_map(|line| line.strip_prefix("Content-Length: "))?;
    serde_json::from_reader(from.take(length.parse().ok()?)).ok()
}

impl Editor {
    /// Opens the `src/main.rs` of the crate in `folder`, and waits until the crate is loaded.
    pub fn open(folder: &Path, target_folder: &Path) -> Self {
        let mut server =
            Command::new(std::env::var_os("RUST_ANALYZER").unwrap_or("rust-analyzer".into()))
                .current_dir(folder)
                .env("CARGO_TARGET_DIR", target_folder)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .expect("rust-analyzer is installed");
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|one| sender.send(one))
        });
        let root = format!("file://{}", folder.display());
        let uri = format!("{root}/src/main.rs");
        let mut editor = Self { server, messages, uri, text: String::new(), count: 0 };
        let capabilities = json!({
            "general": {"positionEncodings": ["utf-8"]},
            "textDocument": {"hover": {"contentFormat": ["markdown"]}},
            "experimental": {"serverStatusNotification": true},
        });
        let options = json!({
            "checkOnSave": false,
            "cachePriming": {"enable": false},
            "diagnostics": {"experimental": {"enable": true}},
        });
        let start = json!({"rootUri": root, "capabilities": capabilities, "initializationOptions": options});
        editor.request("initialize", &start).unwrap();
        editor.send(json!({"method": "initialized", "params": {}}));
        let status = editor.wait_for(|message| message["params"]["quiescent"] == true);
        assert_eq!(status["params"]["health"], "ok", "{status}");
        let file = json!({"uri": editor.uri, "languageId": "rust", "version": 0, "text": ""});
        editor.send(json!({"method": "textDocument/didOpen", "params": {"textDocument": file}}));
        editor
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let (body, input) = (message.to_string(), self.server.stdin.as_mut().unwrap());
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn wait_for(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let next = || self.messages.recv_timeout(Duration::from_secs(600)).expect("an answer");
        std::iter::repeat_with(next).find(is_wanted).unwrap()
    }

    fn request(&mut self, method: &str, params: &Value) -> Result<Value, Value> {
        self.count += 1;
        self.send(json!({"id": self.count, "method": method, "params": params}));
        let answer =
            self.wait_for(|answer| answer["id"] == self.count && answer["method"].is_null());
        match answer["error"]["code"].as_i64() {
            Some(code) if RETRY.contains(&code) => self.request(method, params),
            Some(_) => Err(answer["error"].clone()),
            None => Ok(answer["result"].clone()),
        }
    }

    fn ask(&mut self, method: &str, place: &str, mut params: Value) -> Result<Value, Value> {
        let (before, after) = place.split_once("$0").unwrap();
        let start = self.text.find(&format!("{before}{after}"));
        let before = &self.text[..start.unwrap_or_else(|| panic!("no `{place}`")) + before.len()];
        let column = before.rsplit('\n').next().unwrap().len();
        params["position"] = json!({"line": before.matches('\n').count(), "character": column});
        params["textDocument"] = json!({"uri": self.uri});
        self.request(&format!("textDocument/{method}"), &params)
    }

    fn bytes(&self, range: &Value) -> Range<usize> {
        let [start, end] = ["start", "end"].map(|side| {
            let [line, column] =
                ["line", "character"].map(|key| range[side][key].as_u64().unwrap());
            let lines = self.text.split_inclusive('\n').take(line as usize);
            lines.map(str::len).sum::<usize>() + column as usize
        });
        start..end
    }

    /// The line that a range starts in, with `$0` there.
    fn line_at(&self, range: &Value) -> String {
        let (before, after) = self.text.split_at(self.bytes(range).start);
        let (before, after) = (before.rsplit('\n').next().unwrap(), after.lines().next().unwrap());
        format!("{before}$0{after}").trim().to_owned()
    }

    pub fn set_text(&mut self, text: &str) {
        (self.text, self.count) = (text.to_owned(), self.count + 1);
        let file = json!({"uri": self.uri, "version": self.count});
        let change = json!({"textDocument": file, "contentChanges": [{"text": text}]});
        self.send(json!({"method": "textDocument/didChange", "params": change}));
    }

    /// Each with its line. They are rust-analyzer's own, not those of `cargo check`.
    pub fn diagnostics(&mut self) -> Vec<(String, String)> {
        let file = json!({"textDocument": {"uri": self.uri}});
        let answer = self.request("textDocument/diagnostic", &file).unwrap();
        let read =
            |one: &Value| (self.line_at(&one["range"]), one["message"].as_str().unwrap().into());
        answer["items"].as_array().unwrap().iter().map(read).collect()
    }

    pub fn hover(&mut self, place: &str) -> String {
        let answer = self.ask("hover", place, json!({})).unwrap();
        answer["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }

    fn lines(&mut self, method: &str, place: &str, params: Value) -> Vec<String> {
        let answer = self.ask(method, place, params).unwrap();
        let mut found = Vec::from_iter(answer.as_array().into_iter().flatten());
        found.sort_by_key(|location| self.bytes(&location["range"]).start);
        found.iter().map(|location| self.line_at(&location["range"])).collect()
    }

    pub fn definitions(&mut self, place: &str) -> Vec<String> {
        self.lines("definition", place, json!({}))
    }

    pub fn references(&mut self, place: &str) -> Vec<String> {
        self.lines("references", place, json!({"context": {"includeDeclaration": false}}))
    }

    /// The text as the rename would leave it. `None` if it is refused.
    pub fn renamed(&mut self, place: &str, name: &str) -> Option<String> {
        let answer = self.ask("rename", place, json!({"newName": name})).ok()?;
        let edits = answer["documentChanges"][0]["edits"].as_array().into_iter().flatten();
        let mut text = self.text.clone();
        for edit in edits.rev() {
            text.replace_range(self.bytes(&edit["range"]), edit["newText"].as_str().unwrap());
        }
        Some(text)
    }

    /// The names that are offered, in alphabetical order.
    pub fn completions(&mut self, place: &str) -> Vec<String> {
        let answer = self.ask("completion", place, json!({})).unwrap();
        let items = answer["items"].as_array().into_iter().flatten();
        let mut names =
            Vec::from_iter(items.map(|item| item["filterText"].as_str().unwrap().to_owned()));
        names.sort();
        names
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // The end of its input stops the server, and with it the process that runs macros.
        drop(self.server.stdin.take());
        drop(self.server.wait());
    }
}
