//! Whatever the released commit accepted must give the same graph and types in the working tree.
//! `corrections.rs` lists the only exceptions.

mod corrections;
mod difference;
mod literals;
mod random_text;
mod reading;
mod respellings;
mod sample;

use std::collections::BTreeMap;
use std::error::Error;
use std::panic::catch_unwind;
use std::process::ExitCode;

use corrections::CORRECTIONS;
use difference::Difference;
use reading::{Mode, Refusal};
use sample::Sample;

const SHOWN: usize = 8;

#[derive(Default)]
struct Tally {
    /// How many readings the release accepted, by the kind of mode.
    compared: BTreeMap<&'static str, usize>,
    /// How many differences each correction explains, by its reason.
    corrected: BTreeMap<&'static str, usize>,
    /// For each sample that broke, the first way in which it did.
    broken: Vec<String>,
}

impl Tally {
    fn compare(&mut self, sample: &Sample) {
        for mode in sample.modes() {
            let Ok(old) = reading::released(sample, &mode) else { continue };
            *self.compared.entry(mode.kind()).or_default() += 1;
            let new = catch_unwind(|| reading::current(sample, &mode))
                .unwrap_or_else(|_| Err(Refusal { codes: Vec::new(), shown: "a panic".into() }));
            for difference in Difference::between(&old, &new) {
                match CORRECTIONS.iter().find(|rule| (rule.explains)(&difference, sample, &mode)) {
                    Some(rule) => *self.corrected.entry(rule.reason).or_default() += 1,
                    None => return self.record(sample, &mode, &difference),
                }
            }
        }
    }

    fn record(&mut self, sample: &Sample, mode: &Mode, difference: &Difference) {
        let Sample { id, text, .. } = sample;
        self.broken.push(format!("--- {id}, {mode:?}\n{text:.1500}\n=> {difference}\n"));
    }

    /// Prints the results, and says whether all is well.
    fn report(mut self, title: &str, samples: usize) -> bool {
        println!(
            "{title}: {samples} texts; readings that the release accepted: {:?}",
            self.compared
        );
        for (reason, count) in &self.corrected {
            println!("  {count} corrected: {reason}");
        }
        self.broken.sort_by_key(String::len);
        self.broken.iter().take(SHOWN).for_each(|report| println!("{report}"));
        println!("{} passed, {} failed", samples - self.broken.len(), self.broken.len());
        let is_telling = self.compared.get("parse").is_some_and(|parsed| parsed * 2 >= samples);
        if !is_telling {
            println!("The release refused most of these texts, so they show too little.");
        }
        is_telling && self.broken.is_empty()
    }
}

fn compare_all(title: &str, samples: impl Iterator<Item = Sample>) -> bool {
    let mut tally = Tally::default();
    let count = samples.inspect(|sample| tally.compare(sample)).count();
    tally.report(title, count)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [count, first_seed, folders @ ..] = &arguments[..] else {
        return Err("usage: wg-compat RANDOM_TEXTS FIRST_SEED FOLDER...".into());
    };
    let mut stored = Vec::new();
    for folder in folders {
        stored.extend(sample::in_folder(folder.as_ref()).map_err(|e| format!("{folder}: {e}"))?);
    }
    let random = (first_seed.parse::<u64>()?..)
        .take(count.parse()?)
        .map(|seed| Sample::new(format!("seed {seed}"), random_text::generate(seed)));
    let is_same =
        compare_all("Random text", random) & compare_all("Cases and models", stored.into_iter());
    Ok(if is_same { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
