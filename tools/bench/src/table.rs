//! Markdown tables, in which a row sets our figure against another from the same run.

pub const RELEASE: &str = "87f7783";

pub fn start(title: &str) {
    println!("\n### {title}\n\n| Measure | webnn-wg | Against | Ratio |\n|---|---|---|---|");
}

pub fn row(cells: [&str; 4]) {
    println!("| {} |", cells.join(" | "));
}

/// Three significant digits.
fn rounded(number: f64) -> String {
    let decimals = (2.0 - number.abs().log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{number:.decimals$}")
}

pub fn time(seconds: f64) -> String {
    match seconds < 1.0 {
        true => format!("{} ms", rounded(seconds * 1000.0)),
        false => format!("{} s", rounded(seconds)),
    }
}

/// Two times, and ours as a multiple of the other.
pub fn as_long(measure: &str, ours: f64, other: &str, theirs: f64) {
    let ratio = format!("{}x as long", rounded(ours / theirs));
    row([measure, &time(ours), &format!("{other}: {}", time(theirs)), &ratio]);
}

/// Two times, and the other as a multiple of ours.
pub fn as_fast(measure: &str, ours: f64, other: &str, theirs: f64) {
    let ratio = format!("{}x as fast", rounded(theirs / ours));
    row([measure, &time(ours), &format!("{other}: {}", time(theirs)), &ratio]);
}

/// Two counts or sizes, and ours as a multiple of the other.
pub fn as_large(measure: &str, ours: f64, other: &str, theirs: f64, unit: &str) {
    let shown = |number: f64| match number.fract() == 0.0 {
        true => format!("{number}{unit}"),
        false => format!("{}{unit}", rounded(number)),
    };
    let ratio = format!("{}x", rounded(ours / theirs));
    row([measure, &shown(ours), &format!("{other}: {}", shown(theirs)), &ratio]);
}

/// The median of each contender's figures, from rounds in which they took turns.
pub fn medians<const N: usize>(rounds: &[[f64; N]]) -> [f64; N] {
    std::array::from_fn(|contender| {
        let mut figures = Vec::from_iter(rounds.iter().map(|round| round[contender]));
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    })
}
