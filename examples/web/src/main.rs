//! Builds the page, fetches ResNet-50's 100 MB once, and serves both on this machine.
//!
//! ```sh
//! cargo run --manifest-path examples/web/Cargo.toml     # a port may follow `--`
//! ```

#[path = "../../models/download.rs"]
mod download;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use tiny_http::{Header, Response, Server};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const TARGET: &str = "wasm32-unknown-unknown";
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'";

/// Gives the folder with the module and its JavaScript.
fn build() -> Outcome<PathBuf> {
    let folder = Path::new(HERE).join("../../target/web");
    let cargo = Command::new(env!("CARGO"))
        .args(["build", "--lib", "--release", "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .current_dir(HERE)
        .status()?;
    if !cargo.success() {
        return Err(format!(
            "the page was not built; if its target is missing, run `rustup target add {TARGET}`"
        )
        .into());
    }
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(folder.join(TARGET).join("release/wg_web_example.wasm"));
    bindgen.out_name("page").web(true)?.generate(&folder)?;
    Ok(folder)
}

fn serve() -> Outcome {
    let port = std::env::args().nth(1).unwrap_or("8000".to_owned());
    let server = Server::http(format!("127.0.0.1:{port}")).map_err(|error| {
        format!("cannot listen on port {port}: {error}; give another after `--`")
    })?;
    let (built, own) = (build()?, Path::new(HERE).join("page"));
    let model = download::folder("microsoft/resnet-50", &["config.json", "model.safetensors"])?;
    let files = [
        ("/", own.join("index.html"), "text/html"),
        ("/page.css", own.join("page.css"), "text/css"),
        ("/start.js", own.join("start.js"), "text/javascript"),
        ("/page.js", built.join("page.js"), "text/javascript"),
        ("/page_bg.wasm", built.join("page_bg.wasm"), "application/wasm"),
        ("/config.json", model.join("config.json"), "application/json"),
        ("/model.safetensors", model.join("model.safetensors"), "application/octet-stream"),
    ];
    println!("Open http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        // A browser that has left needs no answer.
        let Some((_, path, media)) = files.iter().find(|(url, ..)| *url == request.url()) else {
            let _ = request.respond(Response::empty(404));
            continue;
        };
        let mut response =
            Response::from_file(File::open(path)?).with_chunked_threshold(usize::MAX);
        for (name, value) in [("Content-Type", *media), ("Content-Security-Policy", POLICY)] {
            response
                .add_header(Header::from_bytes(name, value).map_err(|()| "a header is not ASCII")?);
        }
        std::thread::spawn(|| request.respond(response));
    }
    Ok(())
}

fn main() -> ExitCode {
    let outcome = serve().inspect_err(|error| eprintln!("error: {error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
