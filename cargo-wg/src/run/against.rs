//! `--against`: finds each tensor of the original among the graph's values.

use std::path::Path;

use wg_core::Tensor;
use wg_core::command::{Quoted, TensorFile, clip, count};

use super::places::Places;
use crate::Status;
use crate::output::{self, Failure, faulty};

pub struct Against {
    unmatched: Vec<Sought>,
    /// The name of each tensor and of the first value that matches it, and their distance.
    matches: Vec<(String, String, f64)>,
    tolerance: f64,
}

struct Sought {
    name: String,
    tensor: Tensor,
    /// Of its finite elements.
    largest: f64,
}

impl Sought {
    /// As a share of the largest magnitude. `None` once it passes `most`.
    fn distance(&self, value: &Tensor, most: f64) -> Option<f64> {
        let mut worst = 0.0_f64;
        for index in 0..value.len() {
            let (a, b) = (self.tensor.number(index).to_f64(), value.number(index).to_f64());
            if a != b && !(a.is_nan() && b.is_nan()) {
                worst =
                    worst.max(Some((a - b).abs() / self.largest).filter(|share| *share <= most)?);
            }
        }
        Some(worst)
    }
}

impl Against {
    pub fn open(path: &Path, tolerance: f64) -> Result<Self, Failure> {
        let (file, mut unmatched) = (TensorFile::open(path)?, Vec::new());
        for name in file.names() {
            let tensor = file.tensor(name)?;
            let finite = tensor.to_f64().into_iter().filter(|element| element.is_finite());
            let largest = finite.fold(0.0, |largest, element| element.abs().max(largest));
            unmatched.push(Sought { name: name.to_owned(), tensor, largest });
        }
        match unmatched.is_empty() {
            true => Err(faulty(format!("{} has no tensors", path.display()))),
            false => Ok(Self { unmatched, matches: Vec::new(), tolerance }),
        }
    }

    /// Values come in the graph's order.
    pub fn offer(&mut self, name: &str, value: &Tensor) {
        self.unmatched.retain(|sought| {
            let distance = (sought.tensor.len() == value.len())
                .then(|| sought.distance(value, self.tolerance));
            let Some(distance) = distance.flatten() else { return true };
            self.matches.push((sought.name.clone(), name.to_owned(), distance));
            false
        });
    }

    pub fn report(&self, places: &Places) -> Result<Status, Failure> {
        let total = count(self.matches.len() + self.unmatched.len(), "tensor");
        let mut text = format!("\nMatched {} of {total}:\n", self.matches.len());
        for (tensor, value, distance) in &self.matches {
            let place = places.describe(value);
            text += &format!(
                "  {} = {} at {place} (off by {distance:.0e})\n",
                clip(tensor),
                clip(value)
            );
        }
        if self.unmatched.is_empty() {
            return output::print(&text).map(|()| Status::Success);
        }
        text += "\nNothing matches:\n";
        text.extend(
            self.unmatched
                .iter()
                .map(|it| format!("  {}: {}\n", clip(&it.name), it.tensor.type_name())),
        );
        text += &match self.matches.last() {
            None => "\nAre the inputs the same as the original's?\n".to_owned(),
            Some((tensor, value, _)) => {
                let (tensor, snippet) =
                    (Quoted(tensor), places.warning(value, String::new()).to_string());
                let snippet = snippet.split_once('\n').map_or("", |(_, snippet)| snippet);
                format!("\nThe last match is {tensor}, so a mistake is after this:\n{snippet}\n")
            }
        };
        output::print(&text).map(|()| Status::FaultyGraph)
    }
}
