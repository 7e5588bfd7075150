//! Fetches the files of a public model, for `examples/generate` and `examples/web`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folder that has these files of a repository at Hugging Face: the one that `WG_MODEL` names, or
/// else one below `target`. What is missing there is fetched.
pub fn folder(repository: &str, files: &[&str]) -> Result<PathBuf, Box<dyn Error + Send + Sync>> {
    let usual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/models").join(repository);
    let folder = std::env::var_os("WG_MODEL").map_or(usual, PathBuf::from);
    let site = std::env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".to_owned());
    for file in files.iter().filter(|file| !folder.join(file).exists()) {
        let (url, part) = (format!("{site}/{repository}/resolve/main/{file}"), folder.join("part"));
        eprintln!("Fetching {url}");
        fs::create_dir_all(&folder)?;
        let curl = Command::new("curl")
            .args(["--fail", "--location", "--progress-bar", &url, "--output"])
            .arg(&part)
            .status();
        if !curl.is_ok_and(|status| status.success()) {
            return Err(format!("curl did not fetch {url}; save it in {}", folder.display()).into());
        }
        fs::rename(part, folder.join(file))?;
    }
    Ok(folder)
}
