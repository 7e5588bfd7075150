//! Did-you-mean.

/// Steps of comparison for one graph. Without a cap, many unknown names among many known ones
/// would take quadratic time.
const BUDGET: usize = 8_000_000;

/// Finds near names until its budget is spent.
#[derive(Clone, Default)]
pub struct Speller {
    spent: usize,
}

impl Speller {
    pub fn is_spent(&self) -> bool {
        self.spent > BUDGET
    }

    /// The candidate that `wrong` is most likely a slip for. A tie goes to the longest shared
    /// start and then to the alphabet, so the order of the candidates does not matter.
    pub fn nearest<'a>(
        &mut self,
        wrong: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        let tolerance = (wrong.len() / 3).clamp(1, 4);
        let wrong = wrong.to_ascii_lowercase().into_bytes();
        let mut best = None;
        for candidate in candidates {
            self.spent += 4;
            if self.is_spent() {
                break;
            }
            if candidate.len().abs_diff(wrong.len()) > tolerance {
                continue;
            }
            let lowered = candidate.to_ascii_lowercase().into_bytes();
            let (left, right) = without_shared_ends(&wrong, &lowered);
            self.spent += wrong.len() + left.len().saturating_mul(right.len());
            if self.is_spent() {
                break;
            }
            let distance = strsim::generic_damerau_levenshtein(left, right);
            // Any one-letter name is one edit away from any other.
            if distance <= tolerance && distance < wrong.len().max(lowered.len()) {
                let shared = wrong.iter().zip(&lowered).take_while(|(a, b)| a == b);
                let ranked = (distance, usize::MAX - shared.count(), candidate);
                best = Some(best.map_or(ranked, |best| ranked.min(best)));
            }
        }
        best.map(|(_, _, candidate)| candidate)
    }
}

/// Generated names share long ends, which would cost the most and decide nothing.
fn without_shared_ends<'a>(mut a: &'a [u8], mut b: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    while let ([x, rest_a @ ..], [y, rest_b @ ..]) = (a, b)
        && x == y
    {
        (a, b) = (rest_a, rest_b);
    }
    while let ([rest_a @ .., x], [rest_b @ .., y]) = (a, b)
        && x == y
    {
        (a, b) = (rest_a, rest_b);
    }
    (a, b)
}

/// For a short, fixed list of candidates.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    Speller::default().nearest(wrong, candidates)
}

/// Drops what differs between `snake_case`, `camelCase` and `kebab-case`.
pub fn squash(name: &str) -> String {
    name.replace(['_', '-'], "").to_ascii_lowercase()
}
