//! A crate outside the repository that depends on its working tree, under another name.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// A function for the crate, which compares a graph with its JSON.
pub const SAME: &str = "
    fn same(graph: graphs::GraphJson, json: &str) {
        let expected: graphs::GraphJson = serde_json::from_str(json).unwrap();
        assert!(serde_json::to_string(&graph).unwrap() == serde_json::to_string(&expected).unwrap());
    }";

pub struct UserCrate {
    folder: tempfile::TempDir,
}

pub struct Output {
    pub succeeded: bool,
    /// Standard output, then standard error.
    pub text: String,
}

/// Commits the working tree to a repository of its own. The same files give the same commit, so
/// cargo builds them once. A path would not do: tools take a path dependency for the user's code.
const SNAPSHOT: &str = r#"
    git init --quiet --bare
    export GIT_WORK_TREE=. GIT_AUTHOR_DATE='@1 +0000' GIT_COMMITTER_DATE='@1 +0000'
    git add --all
    commit=$(git -c user.name=test -c user.email= commit-tree -m Snapshot "$(git write-tree)")
    git update-ref "refs/heads/snapshot-$commit" "$commit"
    printf 'git = "file://%s", branch = "snapshot-%s"' "$GIT_DIR" "$commit"
"#;

/// The keys by which a dependency names the working tree.
static WORKING_TREE: LazyLock<String> = LazyLock::new(|| {
    let scratch = tempfile::tempdir().unwrap();
    let output = Command::new("sh")
        .args(["-ec", SNAPSHOT])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("GIT_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("snapshot.git"))
        .env("GIT_INDEX_FILE", scratch.path().join("index"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
});

impl UserCrate {
    /// Tests run side by side, so each needs its own `name`.
    pub fn new(name: &str) -> Self {
        let user = Self { folder: tempfile::tempdir().unwrap() };
        let source = &*WORKING_TREE;
        // `cargo add` wrote this version for users of the first two releases.
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2021\"\n[dependencies]\nserde_json = \"1\"\n\
             graphs = {{ package = \"webnn-wg\", version = \"0.1.0\", {source} }}\n"
        );
        user.write("Cargo.toml", manifest);
        user.write("src/main.rs", "fn main() {}");
        user.run("cargo build -q && cargo check -q");
        user
    }

    /// All such crates share it.
    pub fn target_folder() -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("user")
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
            .env("CARGO_TARGET_DIR", Self::target_folder())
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
