//! A crate outside the repository that depends on its last commit, under another name.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct UserCrate {
    folder: tempfile::TempDir,
}

pub struct Output {
    pub succeeded: bool,
    /// Standard output, then standard error.
    pub text: String,
}

impl UserCrate {
    /// Tests run side by side, so each needs its own `name`.
    pub fn new(name: &str) -> Self {
        let user = Self { folder: tempfile::tempdir().unwrap() };
        let repository = env!("CARGO_MANIFEST_DIR");
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2021\"\n[dependencies]\nserde_json = \"1\"\n\
             graphs = {{ package = \"webnn-wg\", git = \"file://{repository}\" }}\n"
        );
        user.write("Cargo.toml", manifest);
        user.write("src/main.rs", "fn main() {}");
        user.run("cargo build -q && cargo check -q");
        user
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    pub fn attempt(&self, script: &str) -> Output {
        let output = Command::new("sh")
            .args(["-c", script])
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("user"))
            .env("CARGO_TERM_COLOR", "never")
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        Output { succeeded: output.status.success(), text }
    }

    pub fn run(&self, script: &str) -> String {
        let Output { succeeded, text } = self.attempt(script);
        assert!(succeeded, "`{script}` failed:\n{text:.4000}");
        text
    }
}
