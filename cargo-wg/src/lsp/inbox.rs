//! Reads messages on a thread of its own, so that a check can see that an edit is waiting.
//!
//! lsp-server's reader ends at the first malformed message, and allocates what a header claims.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use lsp_server::Message;
use lsp_types::notification::{DidChangeTextDocument, Notification};

const MAX_MESSAGE_BYTES: u64 = 1 << 28;

pub enum Arrival {
    Message(Message),
    /// Why it is no message.
    Unreadable(String),
    /// The wait is over.
    Nothing,
    End,
}

pub struct Inbox {
    arrivals: Receiver<Arrival>,
    waiting_edits: Arc<AtomicUsize>,
}

impl Arrival {
    fn edits(&self) -> usize {
        let method = DidChangeTextDocument::METHOD;
        usize::from(matches!(self, Self::Message(Message::Notification(it)) if it.method == method))
    }
}

impl Inbox {
    pub fn start() -> Self {
        let ((sender, arrivals), waiting_edits) = (channel(), Arc::<AtomicUsize>::default());
        let counter = waiting_edits.clone();
        std::thread::spawn(move || {
            while let Ok(Some(arrival)) = read(&mut io::stdin().lock()) {
                counter.fetch_add(arrival.edits(), Ordering::Relaxed);
                if sender.send(arrival).is_err() {
                    return;
                }
            }
        });
        Self { arrivals, waiting_edits }
    }

    pub fn next(&self, longest_wait: Option<Duration>) -> Arrival {
        let arrival = match self.arrivals.recv_timeout(longest_wait.unwrap_or(Duration::MAX)) {
            Ok(arrival) => arrival,
            Err(RecvTimeoutError::Timeout) => Arrival::Nothing,
            Err(RecvTimeoutError::Disconnected) => Arrival::End,
        };
        self.waiting_edits.fetch_sub(arrival.edits(), Ordering::Relaxed);
        arrival
    }

    pub fn waiting_edits(&self) -> usize {
        self.waiting_edits.load(Ordering::Relaxed)
    }

    pub fn edit_counter(&self) -> &Arc<AtomicUsize> {
        &self.waiting_edits
    }
}

/// `None` at the end of the input.
fn read(input: &mut impl BufRead) -> io::Result<Option<Arrival>> {
    let (mut length, mut bytes) = (None, Vec::new());
    loop {
        bytes.clear();
        if input.take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        // After a wrong length, the next header follows the rest of a body, on its line.
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        match line.rsplit_once("content-length:") {
            Some((_, number)) => length = number.trim().parse::<u64>().ok(),
            None if line.trim().is_empty() => break,
            None => {}
        }
    }
    let Some(length) = length.filter(|length| *length <= MAX_MESSAGE_BYTES) else {
        let why = format!("a message needs a `Content-Length` of at most {MAX_MESSAGE_BYTES}");
        return Ok(Some(Arrival::Unreadable(why)));
    };
    bytes.clear();
    input.take(length).read_to_end(&mut bytes)?;
    let message = serde_json::from_slice(&bytes).map(Arrival::Message);
    Ok(Some(message.unwrap_or_else(|error| Arrival::Unreadable(error.to_string()))))
}
