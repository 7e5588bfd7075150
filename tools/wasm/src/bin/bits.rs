//! Fails unless the reference gives the bits that it gives under `cargo test`.

#[path = "../../../../tests/suite/reference/same_bits.rs"]
mod same_bits;

fn main() {
    same_bits::the_bits_are_the_same_everywhere();
}
