//! What `run` prints of a tensor.

use wg_core::Tensor;
use wg_core::command::clip;

const FIRST_ELEMENTS: usize = 8;

/// `place` is empty for an output.
pub fn of(name: &str, tensor: &Tensor, place: &str) -> String {
    let mut text = format!("{}: {}", clip(name), tensor.type_name());
    text += &if place.is_empty() { "\n".to_owned() } else { format!(" at {place}\n") };
    let (elements, mut facts) = (tensor.to_f64(), Vec::new());
    let finite = || (0..elements.len()).filter(|&index| elements[index].is_finite());
    let order = |&a: &usize, &b: &usize| {
        let whole = |index| tensor.number(index).whole();
        elements[a].total_cmp(&elements[b]).then_with(|| whole(a).cmp(&whole(b)))
    };
    if let Some((low, high)) = finite().min_by(order).zip(finite().max_by(order)) {
        let mean = finite().map(|index| elements[index]).sum::<f64>() / finite().count() as f64;
        facts.push(format!(
            "from {} to {}, mean {:?}",
            tensor.show(low),
            tensor.show(high),
            mean as f32
        ));
    }
    for (what, is) in [("NaN", f64::is_nan as fn(f64) -> bool), ("infinite", f64::is_infinite)] {
        if let number @ 1.. = elements.iter().filter(|&&element| is(element)).count() {
            facts.push(format!("{number} {what}"));
        }
    }
    let mut first =
        Vec::from_iter((0..elements.len().min(FIRST_ELEMENTS)).map(|index| tensor.show(index)));
    first.extend((elements.len() > FIRST_ELEMENTS).then(|| "...".to_owned()));
    text + &format!("  {}\n  [{}]\n", facts.join(", "), first.join(", "))
}
