//! Counts what was compared and corrected, and keeps what broke.

use std::collections::BTreeMap;

use crate::comparison::{Pair, pairs};
use crate::corrections;
use crate::difference::Difference;
use crate::reading::Release;
use crate::sample::Sample;

#[derive(Default)]
pub struct Tally {
    samples: usize,
    /// How many readings a release accepted, by the kind of mode.
    accepted: BTreeMap<Release, BTreeMap<&'static str, usize>>,
    /// For each correction's reason, the samples that it explains.
    corrected: BTreeMap<&'static str, Vec<String>>,
    /// For each sample that broke, the first way in which it did.
    broken: Vec<String>,
}

impl Tally {
    pub fn compare(&mut self, sample: &Sample) {
        self.samples += 1;
        let (mut corrected, mut broken) = (BTreeMap::new(), None);
        for pair @ Pair { release, mode, old, new } in &pairs(sample) {
            let count = self.accepted.entry(*release).or_default().entry(mode.kind()).or_default();
            *count += usize::from(old.is_ok());
            for difference in Difference::between(old, new) {
                let report = || report(sample, pair, &difference);
                let mut rules = corrections::of(*release);
                match rules.find(|rule| (rule.explains)(&difference, sample, mode)) {
                    Some(rule) => corrected.entry(rule.reason).or_insert_with(report),
                    None => broken.get_or_insert_with(report),
                };
            }
        }
        for (reason, report) in corrected {
            self.corrected.entry(reason).or_default().push(report);
        }
        self.broken.extend(broken);
    }

    /// Prints the results, with the shortest `most` of the samples that broke and of those whose
    /// correction mentions `shown`. Says whether all is well.
    pub fn print(self, title: &str, most: usize, shown: Option<&str>) -> bool {
        let print_shortest = |mut reports: Vec<String>| {
            reports.sort_by_key(String::len);
            reports.iter().take(most).for_each(|report| println!("{report}"));
        };
        println!("{title}: {} texts", self.samples);
        for (release, counts) in &self.accepted {
            println!("  accepted by {release}: {counts:?}");
        }
        for (reason, reports) in self.corrected {
            println!("  {} corrected: {reason}", reports.len());
            if shown.is_some_and(|word| reason.contains(word)) {
                print_shortest(reports);
            }
        }
        let failed = self.broken.len();
        print_shortest(self.broken);
        println!("  {} passed, {failed} failed", self.samples - failed);

        let checked = self.accepted.get(&Release::Second).and_then(|counts| counts.get("check"));
        let is_telling = checked.is_some_and(|checked| checked * 5 >= self.samples);
        if !is_telling {
            println!("  87f7783 refused most of these texts, so they show too little.");
        }
        is_telling && failed == 0
    }
}

fn report(sample: &Sample, Pair { release, mode, .. }: &Pair, difference: &Difference) -> String {
    let Sample { id, text, files, .. } = sample;
    let files = String::from_iter(files.iter().map(|(name, text)| format!("// {name}\n{text}\n")));
    format!("--- {id}, against {release}, {mode}\n{text:.2500}\n{files}=> {difference}\n")
}
