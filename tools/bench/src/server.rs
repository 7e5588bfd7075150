//! The language server, optimized, while SmolLM2 is edited.

use std::fs;
use std::io::BufReader;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::Outcome;
use crate::engines::checkpoint;
use crate::scratch::{REPOSITORY, cargo_wg};
use crate::table::{self, as_large, as_long};

struct Client {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    url: String,
    version: u32,
    checks: u32,
}

impl Client {
    fn tell(&mut self, method: &str, params: Value) -> Outcome {
        Ok(Message::from(Notification::new(method.to_owned(), params)).write(&mut self.input)?)
    }

    /// Writes a new number in the first comment.
    fn edit(&mut self) -> Outcome {
        self.version += 1;
        let range =
            json!({"start": {"line": 0, "character": 3}, "end": {"line": 0, "character": 9}});
        let changes = json!([{"range": range, "text": format!("{:06}", self.version)}]);
        let document = json!({"uri": self.url, "version": self.version});
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        )
    }

    fn await_diagnostics(&mut self) -> Outcome {
        loop {
            let Message::Notification(told) = Message::read(&mut self.output)?.ok_or("it ended")?
            else {
                continue;
            };
            self.checks += u32::from(told.method == "$/logTrace");
            if told.params["version"] == self.version {
                let is_clean = told.params["diagnostics"] == json!([]);
                return if is_clean { Ok(()) } else { Err(told.params.to_string().into()) };
            }
        }
    }

    fn megabytes(&self) -> Outcome<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.server.id()))?;
        let resident = status.split("VmRSS:").nth(1).and_then(|it| it.split_whitespace().next());
        Ok(resident.ok_or("no VmRSS")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}

pub fn while_editing() -> Outcome {
    let path = fs::canonicalize(format!("{REPOSITORY}/target"))?.join("edited.webnn");
    let settings = format!("settings {{ weights = {:?}; }} params {{", checkpoint("smollm2")?);
    let text = fs::read_to_string(format!("{REPOSITORY}/examples/models/smollm2.webnn"))?;
    let text = text.replacen("params {", &settings, 1);
    fs::write(&path, &text)?;

    let mut server = Command::new(cargo_wg()?)
        .arg("lsp")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("no pipes")?;
    let (output, url) = (BufReader::new(output), format!("file://{}", path.display()));
    let mut client = Client { server, input, output, url, version: 0, checks: 0 };
    let start = Request::new(1.into(), "initialize".to_owned(), json!({"trace": "messages"}));
    Message::from(start).write(&mut client.input)?;
    let document = json!({"uri": client.url, "languageId": "webnn", "version": 0, "text": text});
    client.tell("textDocument/didOpen", json!({"textDocument": document}))?;
    client.await_diagnostics()?;

    let mut rounds = Vec::new();
    for _ in 0..101 {
        let start = Instant::now();
        client.edit()?;
        client.await_diagnostics()?;
        let served = start.elapsed();
        let _checked = webnn_wg::check_file(&path, &webnn_wg::Options::new())?;
        rounds.push([served, start.elapsed() - served].map(|time| time.as_secs_f64()));
    }
    let [served, checked] = table::medians(&rounds);
    as_long("From an edit of SmolLM2 to its diagnostics", served, "`check_file`", checked);

    client.checks = 0;
    (0..100).try_for_each(|_| client.edit())?;
    client.await_diagnostics()?;
    table::row(["Checks begun in a burst of 100 edits", &client.checks.to_string(), "", ""]);

    let before = client.megabytes()?;
    (0..5000).try_for_each(|_| client.edit().and_then(|()| client.await_diagnostics()))?;
    as_large(
        "Memory after 5,000 more edits, each checked",
        client.megabytes()?,
        "before",
        before,
        " MB",
    );
    Ok(client.server.kill()?)
}
