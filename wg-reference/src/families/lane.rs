//! The elements that are summed or compared with one another: some axes, or a pool's window.

use crate::array::Output;
use crate::layout::Layout;
use crate::node::{Node, Outcome};
use crate::wide::Wide::{self, Float};

/// At least one element.
pub(super) struct Lane<'a> {
    pub len: usize,
    pub element: &'a dyn Fn(usize) -> Wide,
}

impl Lane<'_> {
    pub(super) fn get(&self, index: usize) -> Wide {
        (self.element)(index)
    }

    /// Joins a term for each element, from first to last.
    fn fold(&self, term: &dyn Fn(Wide) -> Wide, join: fn(Wide, Wide) -> Wide) -> Wide {
        let mut total = term(self.get(0));
        for index in 1..self.len {
            total = join(total, term(self.get(index)));
        }
        total
    }

    pub(super) fn sum_of(&self, term: &dyn Fn(Wide) -> Wide) -> Wide {
        self.fold(term, |a, b| a + b)
    }

    pub(super) fn sum(&self) -> Wide {
        self.sum_of(&itself)
    }

    pub(super) fn product(&self) -> Wide {
        self.fold(&itself, |a, b| a * b)
    }

    pub(super) fn max(&self) -> Wide {
        self.fold(&itself, Wide::max)
    }

    pub(super) fn min(&self) -> Wide {
        self.fold(&itself, Wide::min)
    }

    pub(super) fn mean(&self) -> Wide {
        Float(self.sum().float() / self.len as f64)
    }

    pub(super) fn l2_norm(&self) -> Wide {
        Float(self.sum_of(&|x| x * x).float().sqrt())
    }
}

fn itself(x: Wide) -> Wide {
    x
}

/// The result with one element for each lane of `input` along `axes`.
pub(super) fn reduce(node: &Node, axes: &[usize], summary: &dyn Fn(&Lane) -> Wide) -> Outcome {
    let input = node.operand("input").ending_in(axes);
    let len = node.value("input").element_count() / node.result.element_count();
    node.each(&|lane| summary(&Lane { len, element: &|index| input.get(lane * len + index) }))
}

/// Takes a lane's number and the lane, and stores a new element for each of its indices.
type LaneFunction<'a> = dyn Fn(usize, &Lane, &mut dyn FnMut(usize, Wide)) + 'a;

/// The result with a new lane for each lane of `input` along `axes`. Lanes are numbered, and their
/// elements ordered, row-major.
pub(super) fn map_lanes(node: &Node, axes: &[usize], function: &LaneFunction) -> Outcome {
    let (input, shape) = (node.operand("input").ending_in(axes), node.result.shape());
    let (mut output, layout) = (Output::new(node.result)?, Layout::of(shape).ending_in(axes));
    let len: usize = axes.iter().map(|&axis| shape[axis]).product();
    for number in 0..node.result.element_count() / len {
        let lane = Lane { len, element: &|index| input.get(number * len + index) };
        function(number, &lane, &mut |index, x| output.set(layout.place(number * len + index), x));
    }
    Ok(vec![output])
}
