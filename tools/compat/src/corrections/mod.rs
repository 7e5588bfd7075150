//! The releases' wrong results that have been corrected, which are the only differences allowed.
//!
//! A rule describes the fault and its mend as narrowly as it can. It never names a case.

mod literals;
mod no_size;
mod of_87f7783;
mod of_cedab91;
mod respellings;

use release_cedab91::{Checked, Options, check_with};

use crate::difference::Difference;
use crate::reading::{Mode, Release, WAIVABLE};
use crate::sample::Sample;

pub struct Correction {
    pub reason: &'static str,
    pub explains: fn(&Difference, &Sample, &Mode) -> bool,
}

/// A release may also have the faults that were found in a later one.
pub fn of(release: Release) -> impl Iterator<Item = &'static Correction> {
    let own = match release {
        Release::First => of_cedab91::CORRECTIONS,
        Release::Second => &[],
    };
    own.iter().chain(of_87f7783::CORRECTIONS)
}

fn as_in_cedab91(sample: &Sample) -> Option<Checked> {
    check_with(&sample.text, &WAIVABLE.into_iter().fold(Options::new(), Options::allow)).ok()
}
