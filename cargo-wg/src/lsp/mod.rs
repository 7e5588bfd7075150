//! `cargo wg lsp`: the life of a language server, and which module answers what.

mod completion;
mod diagnostics;
mod fixes;
mod hover;
mod inbox;
mod layout;
mod lines;
mod navigation;
mod rename;
mod view;
mod weight_names;
mod workspace;

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use serde_json::{Value, from_value, json};

use self::diagnostics::Published;
use self::inbox::{Arrival, Inbox};
use self::lines::Encoding;
use self::workspace::Workspace;
use crate::Status;
use crate::output::{Failure, faulty};

/// Once edits come faster than checks, the next check waits for a pause of this length.
const PAUSE: Duration = Duration::from_millis(50);

/// Serve an editor, over the Language Server Protocol on standard input and output
#[derive(clap::Args)]
pub struct Lsp {
    /// Some clients add it.
    #[arg(long, hide = true)]
    stdio: bool,
}

/// Why a request has no result.
pub struct Refusal(ErrorCode, String);

type Answer<T> = Result<Option<T>, Refusal>;

fn refuse(why: impl ToString) -> Refusal {
    Refusal(ErrorCode::RequestFailed, why.to_string())
}

#[derive(Default)]
struct Server {
    /// `None` until the client has said what it can do.
    client: Option<Value>,
    is_shut_down: bool,
    workspace: Workspace,
    published: Published,
    /// The edits since the last check that ended.
    unchecked_edits: usize,
    /// The id of its own last request.
    requests: i32,
}

impl Lsp {
    pub fn run(&self) -> Result<Status, Failure> {
        let mut server = Server::default();
        server.serve(&Inbox::start()).map_err(|error| faulty(format!("cannot write: {error}")))?;
        // The protocol asks for these exit codes.
        Ok(if server.is_shut_down { Status::Success } else { Status::FaultyGraph })
    }
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

fn tell(method: &str, params: Value) -> io::Result<()> {
    send(Notification::new(method.to_owned(), params))
}

impl Server {
    fn serve(&mut self, inbox: &Inbox) -> io::Result<()> {
        loop {
            let is_burst = self.unchecked_edits + inbox.waiting_edits() > 1;
            let pause = if is_burst { PAUSE } else { Duration::ZERO };
            match inbox.next(self.workspace.is_stale().then_some(pause)) {
                Arrival::Nothing => self.check(Some(inbox))?,
                Arrival::End => return Ok(()),
                Arrival::Unreadable(why) => {
                    let error = json!({"code": ErrorCode::ParseError as i32, "message": why});
                    let body = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
                    write!(io::stdout(), "Content-Length: {}\r\n\r\n{body}", body.len())?;
                    io::stdout().flush()?;
                }
                Arrival::Message(Message::Request(request)) => self.respond(request, inbox)?,
                Arrival::Message(Message::Notification(it)) if it.method == told::Exit::METHOD => {
                    return Ok(());
                }
                Arrival::Message(Message::Notification(it)) => self.note(it)?,
                Arrival::Message(Message::Response(_)) => {}
            }
        }
    }

    fn can(&self, capability: &str) -> bool {
        let client = self.client.as_ref().map(|client| &client["capabilities"]);
        client.and_then(|it| it.pointer(capability)).is_some_and(|it| *it == true)
    }

    /// Checks what is stale, and publishes. With an inbox, it gives up when an edit arrives there.
    fn check(&mut self, inbox: Option<&Inbox>) -> io::Result<()> {
        if self
            .client
            .as_ref()
            .is_some_and(|it| matches!(it["trace"].as_str(), Some("messages" | "verbose")))
        {
            tell(told::LogTrace::METHOD, json!({"message": "checking"}))?;
        }
        let Some(checked) = self.workspace.check(inbox.map(Inbox::edit_counter)) else {
            return Ok(());
        };
        self.unchecked_edits = 0;
        for news in self.published.update(&self.workspace, &checked) {
            tell(told::PublishDiagnostics::METHOD, json!(news))?;
        }
        // A client asks again by itself only for the text that was edited.
        if self.workspace.documents().len() > 1 && self.can("/workspace/inlayHint/refreshSupport") {
            self.ask(asked::InlayHintRefreshRequest::METHOD, Value::Null)?;
        }
        Ok(())
    }

    fn ask(&mut self, method: &str, params: Value) -> io::Result<()> {
        self.requests = self.requests.wrapping_add(1);
        send(Request::new(self.requests.into(), method.to_owned(), params))
    }

    fn note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let workspace = &mut self.workspace;
        let taken = match &*method {
            _ if self.client.is_none() => Ok(()),
            told::DidOpenTextDocument::METHOD => from_value(params).map(|it| workspace.open(it)),
            told::DidChangeTextDocument::METHOD => {
                self.unchecked_edits += 1;
                from_value(params).map(|it| workspace.change(it))
            }
            told::DidCloseTextDocument::METHOD => from_value(params).map(|it| workspace.close(it)),
            told::DidSaveTextDocument::METHOD | told::DidChangeWatchedFiles::METHOD => {
                workspace.doubt_the_disk();
                Ok(())
            }
            told::Initialized::METHOD => return self.watch_files(),
            _ => Ok(()),
        };
        taken.or_else(|error| {
            let message = format!("cannot read `{method}`: {error}");
            tell(told::LogMessage::METHOD, json!({"type": 1, "message": message}))
        })
    }

    fn watch_files(&mut self) -> io::Result<()> {
        if !self.can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            return Ok(());
        }
        let watchers = json!({"watchers": [{"globPattern": "**/*.{webnn,safetensors,weights}"}]});
        let method = told::DidChangeWatchedFiles::METHOD;
        let registration = json!({"id": "files", "method": method, "registerOptions": watchers});
        self.ask(asked::RegisterCapability::METHOD, json!({"registrations": [registration]}))
    }

    fn respond(
        &mut self,
        Request { id, method, params }: Request,
        inbox: &Inbox,
    ) -> io::Result<()> {
        // A client asks for these by itself after each edit, and will again.
        let is_routine = [asked::InlayHintRequest::METHOD, asked::CodeActionRequest::METHOD];
        let is_outdated = self.workspace.is_stale() && inbox.waiting_edits() > 0;
        let outcome = if is_outdated && is_routine.contains(&&*method) {
            Err(Refusal(ErrorCode::ContentModified, "the text has changed".to_owned()))
        } else {
            if self.workspace.is_stale() && method != asked::SemanticTokensFullRequest::METHOD {
                self.check(None)?;
            }
            let outcome = catch_unwind(AssertUnwindSafe(|| self.answer(&method, params)));
            outcome.unwrap_or(Err(Refusal(ErrorCode::InternalError, "cargo wg has a bug".into())))
        };
        send(match outcome {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        })
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        let is_first = method == asked::Initialize::METHOD;
        if self.is_shut_down || is_first && self.client.is_some() {
            return Err(Refusal(
                ErrorCode::InvalidRequest,
                format!("it is too late for `{method}`"),
            ));
        } else if is_first {
            return Ok(self.initialize(params));
        } else if self.client.is_none() {
            return Err(Refusal(
                ErrorCode::ServerNotInitialized,
                "`initialize` comes first".into(),
            ));
        }
        macro_rules! route {
            ($($request:ident => $answer:path,)*) => {
                match method {
                    $(asked::$request::METHOD => {
                        let params = from_value::<<asked::$request as asked::Request>::Params>(params);
                        let params = params.map_err(|it| Refusal(ErrorCode::InvalidParams, it.to_string()))?;
                        Ok(json!($answer(&self.workspace, params)?))
                    })*
                    asked::Shutdown::METHOD => {
                        self.is_shut_down = true;
                        Ok(Value::Null)
                    }
                    _ => Err(Refusal(ErrorCode::MethodNotFound, format!("there is no `{method}`"))),
                }
            };
        }
        route! {
            InlayHintRequest => hover::hints,
            HoverRequest => hover::hover,
            GotoDefinition => navigation::definition,
            References => navigation::references,
            PrepareRenameRequest => rename::prepare,
            Rename => rename::rename,
            Completion => completion::complete,
            SignatureHelpRequest => completion::signature,
            CodeActionRequest => fixes::actions,
            Formatting => layout::format,
            SemanticTokensFullRequest => layout::tokens,
            DocumentSymbolRequest => layout::symbols,
        }
    }

    fn initialize(&mut self, client: Value) -> Value {
        let offered = client.pointer("/capabilities/general/positionEncodings");
        let mut offered = offered.and_then(Value::as_array).into_iter().flatten();
        let encoding = offered.find_map(|name| Encoding::named(name.as_str()?)).unwrap_or_default();
        (self.workspace.encoding, self.client) = (encoding, Some(client));
        json!({
            "serverInfo": {"name": "cargo-wg", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": encoding.name(),
                "textDocumentSync": {"openClose": true, "change": 2, "save": true},
                "inlayHintProvider": true,
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": {"prepareProvider": true},
                "completionProvider": {"triggerCharacters": [".", ":", "\""]},
                "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
                "codeActionProvider": {"codeActionKinds": ["quickfix"]},
                "documentFormattingProvider": true,
                "semanticTokensProvider": {"legend": layout::legend(), "full": true},
                "documentSymbolProvider": true,
            },
        })
    }
}
