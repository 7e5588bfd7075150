//! Matrix products.

use super::prelude::*;

pub(super) const OPS: &[Op] = &[
    op("matmul", "Multiplies the last two axes; the others broadcast.")
        .operands(&[operand("a", FLOATS).min_rank(2), operand("b", same_as("a")).min_rank(2)])
        .known_as(&["mm", "bmm", "dot"])
        .result(|call| {
            let (a, b) = (call.operand("a"), call.operand("b"));
            call.same_size(a.axis_from_end(1), b.axis_from_end(2), "inner sizes")?;
            let batch = call.broadcast(&[a, b], 2)?;
            let matrix = [a.axis_from_end(2), b.axis_from_end(1)].map(|axis| axis.size.clone());
            Ok(a.reshaped(batch.into_iter().chain(matrix)))
        }),
    op("gemm", "`alpha * a * b + beta * c`, where `c` broadcasts to the product.")
        .operands(&[operand("a", FLOATS).rank(2), operand("b", same_as("a")).rank(2)])
        .params(&[
            operand("c", same_as("a"))
                .ranks(0, 2)
                .by_name()
                .position(Position::Named { flag: None })
                .known_as(&["bias"]),
            float("alpha", 1.0),
            float("beta", 1.0),
            flag("aTranspose", false).known_as(&["transa"]),
            flag("bTranspose", false).known_as(&["transb"]),
        ])
        .known_as(&["addmm", "dense", "fullyconnected"])
        .result(|call| {
            let oriented = |name, transpose| {
                let (matrix, rows) = (call.operand(name), usize::from(call.flag(transpose)));
                (matrix.axis(rows), matrix.axis(1 - rows))
            };
            let (rows, a_inner) = oriented("a", "aTranspose");
            let (b_inner, columns) = oriented("b", "bTranspose");
            call.same_size(a_inner, b_inner, "inner sizes")?;
            let shape = [rows.size.clone(), columns.size.clone()];
            if let Some(c) = call.optional_operand("c") {
                call.broadcast_to(c, &shape, c.part)?;
            }
            Ok(call.input().reshaped(shape))
        }),
];
