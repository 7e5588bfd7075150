//! Text that is drawn from a seed.

mod flat;
#[path = "../../../../tests/suite/common/programs.rs"]
mod programs;
mod scopes;

use std::path::Path;
use std::{fs, io};

use fastrand::Rng;

use crate::sample::Sample;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Kind {
    /// Flat graphs whose names and layout resemble other syntax
    Flat,
    /// Every kind of expression, with and without spaces
    Expressions,
    /// A few names that shadow each other, in functions, used files and tests
    Scopes,
}

impl Kind {
    /// Writes the files that the text uses into `folder`.
    pub fn draw(self, seed: u64, folder: &Path) -> io::Result<Sample> {
        let mut random = Rng::with_seed(seed);
        let (text, files) = match self {
            Self::Flat => (flat::generate(random), Vec::new()),
            Self::Expressions => {
                let has_slips = random.u8(..3) == 0;
                let tokens = programs::tokens(&mut |count| random.usize(..count), has_slips, false);
                (spaced(&tokens, &mut random), Vec::new())
            }
            Self::Scopes => scopes::generate(random),
        };
        for (name, text) in &files {
            fs::write(folder.join(name), text)?;
        }
        let (id, root) = (format!("{self:?}, seed {seed}"), Some(folder.to_owned()));
        Ok(Sample { id, text, files, root, ..Sample::default() })
    }
}

/// With all spaces, with none, or with some.
fn spaced(tokens: &[&str], random: &mut Rng) -> String {
    let gaps = [&[" "][..], &[""], &["", " "]][random.usize(..3)];
    programs::spell(tokens, || gaps[random.usize(..gaps.len())])
}
