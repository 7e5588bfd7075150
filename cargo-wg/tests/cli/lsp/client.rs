//! An editor, as far as the tests need one. In a place, `$0` marks the cursor.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response};
use lsp_types::Url;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::command;

pub struct Editor {
    pub server: Child,
    messages: Receiver<Message>,
    pub folder: TempDir,
    pub texts: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Value>,
    /// How often the server has begun to check.
    pub checks: usize,
    count: i32,
}

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

fn offset(text: &str, wanted: &Value) -> usize {
    let mut offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    offsets.find(|at| position(text, *at) == *wanted).unwrap()
}

impl Editor {
    pub fn with(files: &[(&str, &str)], capabilities: &Value) -> Self {
        let folder = TempDir::with_prefix("a b%é").unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let server = command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let (mut server, (sender, messages)) = (server.unwrap(), channel());
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            // An answer to what had no id is no `Message`.
            while let Some(read) = Message::read(&mut output).transpose() {
                read.into_iter().for_each(|message| _ = sender.send(message));
            }
        });
        let (texts, diagnostics) = Default::default();
        let mut editor = Self { server, messages, folder, texts, diagnostics, checks: 0, count: 0 };
        editor.ask("initialize", json!({"capabilities": capabilities, "trace": "messages"}));
        editor
    }

    /// With the first file open.
    pub fn of(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::with(files, &json!({}));
        editor.open(files[0].0);
        editor
    }

    pub fn url(&self, file: &str) -> String {
        Url::from_file_path(self.folder.path().canonicalize().unwrap().join(file)).unwrap().into()
    }

    pub fn document(&self, file: &str) -> Value {
        json!({"textDocument": {"uri": self.url(file)}})
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        let message = Message::from(Notification::new(method.to_owned(), params));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn try_ask(&mut self, method: &str, params: Value) -> Response {
        self.count += 1;
        let message = Message::from(Request::new(self.count.into(), method.to_owned(), params));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
        loop {
            match self.messages.recv_timeout(Duration::from_secs(120)).unwrap() {
                Message::Response(response) if response.id == self.count.into() => return response,
                Message::Notification(told) if told.method == "$/logTrace" => self.checks += 1,
                Message::Notification(Notification { params, .. }) if params["uri"].is_string() => {
                    assert!(!params.to_string().contains("a bug in"), "{:?}", self.texts);
                    self.diagnostics.insert(params["uri"].as_str().unwrap().to_owned(), params);
                }
                _ => {}
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let response = self.try_ask(method, params);
        assert!(response.error.is_none(), "{response:?}\n{:?}", self.texts);
        response.result.unwrap_or_default()
    }

    pub fn text(&self, file: &str) -> String {
        let on_disk = || fs::read_to_string(self.folder.path().join(file)).unwrap();
        self.texts.get(file).cloned().unwrap_or_else(on_disk)
    }

    pub fn open(&mut self, file: &str) {
        let text = self.text(file);
        let opened =
            json!({"uri": self.url(file), "languageId": "webnn", "version": 0, "text": text});
        self.texts.insert(file.to_owned(), text);
        self.tell("textDocument/didOpen", json!({"textDocument": opened}));
    }

    pub fn splice(&mut self, file: &str, range: std::ops::Range<usize>, new: &str) {
        let text = self.texts.get_mut(file).unwrap();
        let edited =
            json!({"start": position(text, range.start), "end": position(text, range.end)});
        text.replace_range(range, new);
        self.count += 1;
        let document = json!({"uri": self.url(file), "version": self.count});
        let changes = json!([{"range": edited, "text": new}]);
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
    }

    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        let at = self.texts[file].find(old).unwrap();
        self.splice(file, at..at + old.len(), new);
    }

    pub fn place(&self, file: &str, place: &str) -> Value {
        let (text, mut params) = (self.text(file), self.document(file));
        let start = text.find(&place.replace("$0", "")).unwrap_or_else(|| panic!("{place}"));
        params["position"] = position(&text, start + place.find("$0").unwrap());
        params["context"] =
            json!({"includeDeclaration": true, "triggerKind": 1, "isRetrigger": false});
        params
    }

    pub fn at(&mut self, method: &str, file: &str, place: &str) -> Value {
        self.ask(&format!("textDocument/{method}"), self.place(file, place))
    }

    /// With a range for all of the file.
    pub fn over(&mut self, method: &str, file: &str) -> Value {
        let mut params = self.document(file);
        params["range"] = json!({"start": position("", 0), "end": {"line": 9999, "character": 0}});
        params["context"] = json!({"diagnostics": []});
        params["options"] = json!({"tabSize": 2, "insertSpaces": true});
        self.ask(&format!("textDocument/{method}"), params)
    }

    pub fn diagnostics(&mut self, file: &str) -> Vec<Value> {
        self.ask("textDocument/documentSymbol", self.document(file));
        let published = self.diagnostics.get(&self.url(file));
        published.map(|it| it["diagnostics"].as_array().unwrap().clone()).unwrap_or_default()
    }

    /// Each diagnostic's code and what it underlines.
    pub fn faults(&mut self, file: &str) -> Vec<String> {
        let found = self.diagnostics(file).into_iter();
        found
            .map(|it| {
                format!("{} {}", it["code"].as_str().unwrap(), self.slice(file, &it["range"]))
            })
            .collect()
    }

    pub fn slice(&self, file: &str, range: &Value) -> String {
        let text = self.text(file);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].to_owned()
    }

    pub fn apply_edits(&mut self, file: &str, edits: &Value) {
        if !self.texts.contains_key(file) {
            self.open(file);
        }
        for edit in edits.as_array().unwrap().iter().rev() {
            let [start, end] =
                ["start", "end"].map(|end| offset(&self.texts[file], &edit["range"][end]));
            self.splice(file, start..end, edit["newText"].as_str().unwrap());
        }
    }

    pub fn apply(&mut self, edit: &Value) {
        for (url, edits) in edit["changes"].as_object().unwrap() {
            self.apply_edits(url.rsplit('/').next().unwrap(), edits);
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}
