//! Reads a name such as `past + 1` as arithmetic on other names.

use super::Size;

/// Deeper than any formula that `Size::to_dimension` writes.
const MAX_DEPTH: usize = 40;

/// Whether a formula can hold the name without parentheses.
pub(in crate::types) fn is_word(name: &str) -> bool {
    name.chars().all(is_word_character) && !name.chars().all(|c| c.is_ascii_digit())
}

fn is_word_character(c: char) -> bool {
    !c.is_whitespace() && !"+-*/|()".contains(c)
}

impl Size {
    /// The dynamic size that `text` computes, if it is a formula whose names are all `known`.
    pub(in crate::types) fn from_formula(
        text: &str,
        known: &dyn Fn(&str) -> Option<Size>,
    ) -> Option<Self> {
        let mut reader = Reader { rest: text, known, depth: 0 };
        let size = reader.largest()?;
        let is_exact = matches!(size, Self::Dynamic(_)) && !size.is_opaque();
        (is_exact && reader.rest.trim_start().is_empty()).then_some(size)
    }
}

struct Reader<'a> {
    rest: &'a str,
    known: &'a dyn Fn(&str) -> Option<Size>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn largest(&mut self) -> Option<Size> {
        let mut size = self.sum()?;
        while self.take("|") {
            size = size.larger(&self.sum()?);
        }
        Some(size)
    }

    fn sum(&mut self) -> Option<Size> {
        let mut size = self.product()?;
        loop {
            if self.take("+") {
                size = size + &self.product()?;
            } else if self.take("-") {
                size = size - &self.product()?;
            } else {
                return Some(size);
            }
        }
    }

    fn product(&mut self) -> Option<Size> {
        let mut size = self.operand()?;
        loop {
            if self.take("*") {
                size = size * &self.operand()?;
            } else if self.take("//") || self.take("/") {
                // PyTorch's exporter writes `//`.
                size = size.floor_div(self.operand()?.fixed().filter(|divisor| *divisor > 0)?);
            } else {
                return Some(size);
            }
        }
    }

    fn operand(&mut self) -> Option<Size> {
        if self.take("(") {
            return self.enclosed();
        }
        if self.take("-") {
            return Some(Size::Fixed(-self.word().parse::<i128>().ok()?));
        }
        match self.word() {
            word if is_word(word) => (self.known)(word),
            digits => digits.parse().ok().map(Size::Fixed),
        }
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|c| !is_word_character(c)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        word
    }

    /// What stands between parentheses: a name that is not one word, or else a formula.
    fn enclosed(&mut self) -> Option<Size> {
        let mut open = 1;
        let end = self.rest.find(|c| {
            open += i32::from(c == '(') - i32::from(c == ')');
            open == 0
        })?;
        let inside = &self.rest[..end];
        self.rest = &self.rest[end + 1..];
        (self.known)(inside).or_else(|| {
            let depth = (self.depth < MAX_DEPTH).then_some(self.depth + 1)?;
            let mut inner = Reader { rest: inside, known: self.known, depth };
            inner.largest().filter(|_| inner.rest.trim_start().is_empty())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Dimension;

    const NAMES: [&str; 5] = ["n", "in:0", "batch size", "a-b", "7"];

    fn read(text: &str) -> Option<Size> {
        Size::from_formula(text, &|name| NAMES.contains(&name).then(|| Size::symbol(name, 64)))
    }

    #[test]
    fn a_written_formula_reads_as_the_same_size() {
        let sizes = NAMES.map(|name| Size::symbol(name, 64));
        for (a, b) in sizes.iter().zip(sizes.iter().cycle().skip(1)) {
            let computed = [
                a + b,
                a * b * 3 - 7,
                Size::Fixed(100) - a,
                a - &b.floor_div(2),
                a.ceil_div(3) * b,
                (a * b + 1).floor_div(4),
                (a + 1).larger(&b.floor_div(2)) * 2,
            ];
            for size in computed {
                let Dimension::Dynamic(written) = size.to_dimension() else { panic!("{size}") };
                assert_eq!(read(&written.name), Some(size), "{}", written.name);
            }
        }
    }

    #[test]
    fn other_names_are_only_names() {
        let n = Size::symbol("n", 64);
        assert_eq!(read("((n-1)//2)+1"), Some(n.ceil_div(2)));
        let deep = format!("{}n{}", "(".repeat(10_000), ")".repeat(10_000));
        for name in ["", "8", "n +", "n + m", "n / 0", "8 / n", "n n", "(n", "n - n", "f(n)", &deep]
        {
            assert_eq!(read(name), None, "{name}");
        }
    }
}
