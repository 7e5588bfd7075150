//! Where in the text each value is made.

use std::collections::HashMap;
use std::path::Path;

use wg_core::command::{Place, Quoted, clip, nearest};
use wg_core::{Diagnostic, GraphJson};

use crate::output::{Failure, faulty};

pub struct Places {
    /// In the graph's order.
    all: Vec<(String, Place)>,
    by_name: HashMap<String, usize>,
    /// What to call the graph's own text.
    main: String,
}

impl Places {
    pub fn new(all: Vec<(String, Place)>, main: String) -> Self {
        let by_name =
            all.iter().enumerate().map(|(index, (name, _))| (name.clone(), index)).collect();
        Self { all, by_name, main }
    }

    fn of(&self, value: &str) -> &Diagnostic {
        &self.all[self.by_name[value]].1.blank
    }

    pub fn warning(&self, value: &str, message: String) -> Diagnostic {
        self.of(value).clone().reworded(message)
    }

    /// The file and the line of the value, and then of each call that led there.
    fn lines<'a>(&'a self, blank: &'a Diagnostic) -> impl Iterator<Item = (&'a str, usize)> {
        blank
            .marks()
            .iter()
            .map(|mark| (mark.file_name.as_deref().unwrap_or(&self.main), mark.position.line))
    }

    /// "layers.webnn:4, from model.webnn:20".
    pub fn describe(&self, value: &str) -> String {
        let lines = self.lines(self.of(value)).map(|(file, line)| format!("{}:{line}", clip(file)));
        Vec::from_iter(lines).join(", from ")
    }

    /// The values that `--show` means.
    pub fn select<'a>(
        &'a self,
        wanted: &'a str,
        graph: &GraphJson,
    ) -> Result<Vec<&'a str>, Failure> {
        if self.by_name.contains_key(wanted) || graph.outputs.contains_key(wanted) {
            return Ok(vec![wanted]);
        }
        let place = wanted
            .rsplit_once(':')
            .and_then(|(file, line)| Some((Path::new(file), line.parse().ok()?)));
        let Some((file, line)) = place else {
            let advice = match nearest(wanted, self.all.iter().map(|(name, _)| name.as_str())) {
                Some(meant) => format!("did you mean {}?", Quoted(meant)),
                None => "a variable has no name in the graph, so give its FILE:LINE".to_owned(),
            };
            return Err(faulty(format!(
                "the graph has no value {}\nhelp: {advice}",
                Quoted(wanted)
            )));
        };
        let made = self.made_at(file, line);
        match made.is_empty() {
            true => Err(faulty(format!("no value is made at {}", Quoted(wanted)))),
            false => Ok(made),
        }
    }

    /// Of a function that the line calls, only the last value that each call makes.
    fn made_at(&self, file: &Path, line: usize) -> Vec<&str> {
        let (mut made, mut calls, mut files) = (Vec::new(), HashMap::new(), HashMap::new());
        for (name, place) in &self.all {
            let mut is_there = |(other, number): (_, usize)| {
                let is_same = || {
                    Path::new(other).ends_with(file)
                        || same_file::is_same_file(other, file).unwrap_or(false)
                };
                number == line && *files.entry(other).or_insert_with(is_same)
            };
            let Some(depth) = self.lines(&place.blank).position(&mut is_there) else { continue };
            let at = match place.calls.get(depth) {
                None | Some(0) => made.len(),
                Some(call) => *calls.entry(call).or_insert(made.len()),
            };
            made.resize(made.len().max(at + 1), "");
            made[at] = name;
        }
        made
    }
}
