//! Turns a graph's names into variables and property keys.

use std::collections::HashMap;

use super::literal::{array_type, string};
use crate::model::DataType;

/// What a module cannot declare, then what the generated code uses itself.
const RESERVED: &str = "arguments await break case catch class const continue debugger default \
    delete do else enum eval export extends false finally for function if implements import in \
    instanceof interface let new null package private protected public return static super switch \
    this throw true try typeof var void while with yield \
    Infinity MLGraphBuilder NaN builder context graph inputs outputs rawWeights \
    safetensors undefined weight weights";

/// The variables of one function, each with the last number that made another unlike it.
pub(super) struct Variables(HashMap<String, usize>);

impl Variables {
    pub(super) fn new() -> Self {
        let mut taken = HashMap::new();
        for word in RESERVED.split(' ') {
            taken.insert(word.to_owned(), 0);
        }
        for data_type in DataType::ALL {
            taken.insert(array_type(data_type).to_owned(), 0);
        }
        Self(taken)
    }

    /// A new variable that reads like `name`.
    pub(super) fn declare(&mut self, name: &str) -> String {
        let (mut stem, mut is_after_a_gap) = (String::new(), false);
        for letter in name.chars() {
            if is_word_letter(letter) {
                if is_after_a_gap && !stem.is_empty() {
                    stem.push('_');
                }
                stem.push(letter);
            }
            is_after_a_gap = !is_word_letter(letter);
        }
        if !is_word(&stem) {
            stem.insert_str(0, "value");
        }
        let mut variable = stem.clone();
        while self.0.contains_key(&variable) {
            let number = self.0.entry(stem.clone()).or_default();
            *number += 1;
            variable = format!("{stem}_{number}");
        }
        self.0.insert(variable.clone(), 0);
        variable
    }
}

fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_word_letter)
}

/// `name` before the colon in an object literal.
pub(super) fn key(name: &str) -> String {
    match name {
        // Without brackets, it would set the object's prototype.
        "__proto__" => format!("[{}]", string(name)),
        _ if is_word(name) => name.to_owned(),
        _ => string(name),
    }
}

pub(super) fn member(object: &str, name: &str) -> String {
    if is_word(name) { format!("{object}.{name}") } else { format!("{object}[{}]", string(name)) }
}

/// `name: value`, or just the one word if they are the same.
pub(super) fn property(name: &str, value: &str) -> String {
    if name == value && is_word(name) { name.to_owned() } else { format!("{}: {value}", key(name)) }
}
