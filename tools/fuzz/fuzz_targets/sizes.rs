//! The solver of dynamic sizes, against trying every size.
#![no_main]

#[path = "../../../tests/suite/common/brute_force.rs"]
mod brute_force;

libfuzzer_sys::fuzz_target!(|choices: &[u8]| {
    let mut choices = choices.iter();
    let mut pick = |count| choices.next().map_or(0, |&choice| usize::from(choice) % count);
    brute_force::grow_and_compare(&mut pick, &mut brute_force::Tally::default());
});
