//! Products of matrices.

use super::prelude::*;

pub(super) fn matmul(node: &Node) -> Outcome {
    let (shape, a) = (node.result.shape(), node.value("a").shape());
    let (batch, rank) = (&shape[..shape.len() - 2], shape.len());
    let (rows, columns, depth) = (shape[rank - 2], shape[rank - 1], a[a.len() - 1]);
    let (a, b) = (node.operand("a"), node.operand("b"));
    let b_rank = b.layout.rank();
    let b = b.ending_in(&[b_rank - 1, b_rank - 2]);
    let [a_matrices, b_matrices] = ["a", "b"].map(|name| {
        let own = node.value(name).shape();
        Layout::of(&own[..own.len() - 2]).broadcast(batch)
    });
    let mut output = Output::new(node.result)?;
    for matrix in 0..count(batch) {
        let (a_row, b_column) =
            (a_matrices.place(matrix) * rows, b_matrices.place(matrix) * columns);
        multiply(
            Lines { count: rows, read: &|i, line| a.read((a_row + i) * depth, line) },
            Lines { count: columns, read: &|j, line| b.read((b_column + j) * depth, line) },
            depth,
            &mut |i, j, sum| output.set((matrix * rows + i) * columns + j, Float(sum)),
        )?;
    }
    Ok(vec![output])
}

pub(super) fn gemm(node: &Node) -> Outcome {
    let a = node.operand("a").relabeled(if node.flag("aTranspose") { "ki" } else { "ik" }, "ik");
    let b = node.operand("b").relabeled(if node.flag("bTranspose") { "jk" } else { "kj" }, "jk");
    let c = node.optional("c").map(|c| c.broadcast(node.result.shape()));
    let (alpha, beta) = (node.float("alpha"), node.float("beta"));
    let (rows, columns, depth) = (a.size(0), b.size(0), a.size(1));
    let mut output = Output::new(node.result)?;
    multiply(
        Lines { count: rows, read: &|i, line| a.read(i * depth, line) },
        Lines { count: columns, read: &|j, line| b.read(j * depth, line) },
        depth,
        &mut |i, j, sum| {
            let index = i * columns + j;
            let added = c.as_ref().map_or(0.0, |c| beta * c.float(index));
            output.set(index, Float(alpha * sum + added));
        },
    )?;
    Ok(vec![output])
}
