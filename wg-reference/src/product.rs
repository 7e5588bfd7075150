//! The matrix product, which is the only tuned code here.
//!
//! Each element is still one sum of its products from first to last, with no fused step, so the
//! tuning changes no bit.

use crate::memory::{OutOfMemory, zeros};

/// The side of a tile of sums, which all stay in registers.
pub(crate) const TILE: usize = 4;
/// So many elements of the right matrix are used at a time, and stay in the cache.
const PANEL: usize = 1 << 15;

/// The elements at one depth of neighbouring lines.
type Across = [f64; TILE];

/// The rows of the left matrix, or the columns of the right one.
pub(crate) struct Lines<'a> {
    pub count: usize,
    /// Fills in the line with this index.
    pub read: &'a dyn Fn(usize, &mut [f64]),
}

/// Gives `store` each row and column with the sum of their `depth` products.
pub(crate) fn multiply(
    rows: Lines,
    columns: Lines,
    depth: usize,
    store: &mut dyn FnMut(usize, usize, f64),
) -> Result<(), OutOfMemory> {
    let strips_at_once = (PANEL / TILE / depth).clamp(1, columns.count.div_ceil(TILE));
    let mut line = zeros(depth as u64)?;
    let mut left = zeros(rows.count.div_ceil(TILE) as u64 * depth as u64)?;
    let mut panel = zeros((strips_at_once * depth) as u64)?;
    pack(&rows, 0, &mut line, &mut left);
    for first in (0..columns.count).step_by(strips_at_once * TILE) {
        let strips = strips_at_once.min((columns.count - first).div_ceil(TILE));
        let right = &mut panel[..strips * depth];
        pack(&columns, first, &mut line, right);
        for (down, left) in left.chunks(depth).enumerate() {
            for (along, right) in right.chunks(depth).enumerate() {
                let (row, column, sums) = (down * TILE, first + along * TILE, tile(left, right));
                for (i, sums) in sums.iter().enumerate().take(rows.count - row) {
                    for (j, &sum) in sums.iter().enumerate().take(columns.count - column) {
                        store(row + i, column + j, sum);
                    }
                }
            }
        }
    }
    Ok(())
}

/// Weaves the lines from `first` on into strips. What lies past the last line is never stored.
fn pack(lines: &Lines, first: usize, line: &mut [f64], strips: &mut [Across]) {
    for (number, strip) in strips.chunks_mut(line.len()).enumerate() {
        let first = first + number * TILE;
        for offset in 0..TILE.min(lines.count - first) {
            (lines.read)(first + offset, line);
            for (across, &element) in strip.iter_mut().zip(&*line) {
                across[offset] = element;
            }
        }
    }
}

/// Written out, with no iterator, since it also runs unoptimized.
#[inline(never)]
fn tile(mut left: &[Across], mut right: &[Across]) -> [Across; TILE] {
    let [mut s0, mut s1, mut s2, mut s3] = [[0.0; TILE]; TILE];
    while let ([a, rest_left @ ..], [b, rest_right @ ..]) = (left, right) {
        s0 = [s0[0] + a[0] * b[0], s0[1] + a[0] * b[1], s0[2] + a[0] * b[2], s0[3] + a[0] * b[3]];
        s1 = [s1[0] + a[1] * b[0], s1[1] + a[1] * b[1], s1[2] + a[1] * b[2], s1[3] + a[1] * b[3]];
        s2 = [s2[0] + a[2] * b[0], s2[1] + a[2] * b[1], s2[2] + a[2] * b[2], s2[3] + a[2] * b[3]];
        s3 = [s3[0] + a[3] * b[0], s3[1] + a[3] * b[1], s3[2] + a[3] * b[2], s3[3] + a[3] * b[3]];
        (left, right) = (rest_left, rest_right);
    }
    [s0, s1, s2, s3]
}
