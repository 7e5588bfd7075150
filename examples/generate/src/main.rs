//! Answers what you type, with SmolLM2-135M. The first start fetches its 270 MB.
//!
//! ```sh
//! cargo run --release --ignore-rust-version --manifest-path examples/generate/Cargo.toml
//! ```
//!
//! A question may also follow `--`. Building rustnn needs `protoc`.

#[path = "../../models/download.rs"]
mod download;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use tokenizers::Tokenizer;
use webnn_wg::run::{Engine, ErrorKind, Weights};

use crate::smollm2::params::CONTEXT;
use crate::smollm2::{Inputs, Model, Sizes, State};

webnn_wg::wg_module! {
    mod smollm2 = "../models/smollm2_fixed.webnn", model, target = "rustnn-0.6", set(CONTEXT = 512);
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A prompt is read in pieces of this many tokens, so that two builds serve any length.
const PIECE: usize = 16;
const END_OF_TURN: u32 = 2;

struct Assistant<E: Engine> {
    tokenizer: Tokenizer,
    by_pieces: Model<E>,
    by_tokens: Model<E>,
    /// Both models read and write this one cache.
    cache: State<E>,
}

impl<E: Engine> Assistant<E> {
    async fn new(engine: &E) -> Outcome<Self> {
        let files = ["tokenizer.json", "model.safetensors"];
        let folder = download::folder("HuggingFaceTB/SmolLM2-135M-Instruct", &files)?;
        let tokenizer = Tokenizer::from_file(folder.join("tokenizer.json"))?;
        let weights = Weights::open(folder.join("model.safetensors"))?;
        eprintln!("Building the model");
        let by_pieces = Model::build(engine, &weights, Sizes { seq: PIECE }).await?;
        let by_tokens = Model::build(engine, &weights, Sizes { seq: 1 }).await?;
        Ok(Self { tokenizer, cache: by_tokens.state().await?, by_pieces, by_tokens })
    }

    /// Reads tokens that start at the position `start`, and gives the likeliest to follow.
    async fn read(&mut self, tokens: &[u32], start: usize) -> Outcome<u32> {
        let (mut done, mut logits) = (0, Vec::new());
        while done < tokens.len() {
            let (model, length) = match tokens.len() - done {
                PIECE.. => (&mut self.by_pieces, PIECE),
                _ => (&mut self.by_tokens, 1),
            };
            let input_ids = &Vec::from_iter(tokens[done..][..length].iter().map(|&id| id as i32));
            let positions = &Vec::from_iter(((start + done) as i32..).take(length));
            logits = model.run(Inputs { input_ids, positions }, &mut self.cache).await?.logits;
            done += length;
        }
        let likeliest = (0..).zip(logits).max_by(|a, b| a.1.total_cmp(&b.1));
        Ok(likeliest.ok_or("there is no token to go on from")?.0)
    }

    /// Each question starts anew: a position sees no later one, so old rows of the cache do no harm.
    async fn answer(&mut self, question: &str) -> Outcome {
        let prompt = format!("<|im_start|>user\n{question}<|im_end|>\n<|im_start|>assistant\n");
        let prompt = self.tokenizer.encode(prompt, false)?.get_ids().to_vec();
        if prompt.len() >= CONTEXT {
            eprintln!("That is {} tokens, and there is room for {CONTEXT} in all.", prompt.len());
            return Ok(());
        }
        let (tokenizer, mut token) = (self.tokenizer.clone(), self.read(&prompt, 0).await?);
        let mut text = tokenizer.decode_stream(true);
        for position in prompt.len()..CONTEXT {
            if token == END_OF_TURN {
                break;
            }
            let piece = text.step(token)?.unwrap_or_default();
            write!(io::stdout(), "{}", piece.replace(|c: char| c.is_control() && c != '\n', " "))?;
            io::stdout().flush()?;
            token = self.read(&[token], position).await?;
        }
        Ok(writeln!(io::stdout())?)
    }
}

async fn converse(engine: &impl Engine) -> Outcome {
    let mut assistant = Assistant::new(engine).await?;
    let given = Vec::from_iter(std::env::args().skip(1)).join(" ");
    if !given.is_empty() {
        return assistant.answer(&given).await;
    }
    loop {
        if io::stdin().is_terminal() {
            eprint!("> ");
        }
        let mut line = String::new();
        match (io::stdin().read_line(&mut line)?, line.trim()) {
            (0, _) => return Ok(()),
            (_, "") => {}
            (_, question) => assistant.answer(question).await?,
        }
    }
}

async fn start() -> Outcome {
    match wg_rustnn::Engine::new().await {
        Err(error) if error.kind() == ErrorKind::Unavailable => {
            eprintln!("{error}\nUsing the reference engine, which is slower.");
            converse(&webnn_wg::reference::Engine::new().await?).await
        }
        engine => converse(&engine?).await,
    }
}

fn main() -> ExitCode {
    let outcome = pollster::block_on(start()).inspect_err(|error| eprintln!("error: {error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
