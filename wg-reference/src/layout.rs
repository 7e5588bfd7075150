//! Ways to walk a tensor's elements without moving them.

#[derive(Clone, Copy)]
struct Axis {
    size: usize,
    /// From one element's place to the next one's.
    stride: isize,
}

/// A shape, and where each of its elements is stored. An *index* counts the elements of the shape
/// in row-major order, and a *place* counts the stored ones.
pub(crate) struct Layout {
    start: isize,
    axes: Vec<Axis>,
    /// The axes from the last to the first, with neighbours joined where they step as one.
    runs: Vec<Axis>,
}

impl Layout {
    /// As a tensor is stored.
    pub(crate) fn of(shape: &[usize]) -> Self {
        let (mut axes, mut stride) = (Vec::new(), 1);
        for &size in shape.iter().rev() {
            axes.push(Axis { size, stride });
            stride *= size as isize;
        }
        axes.reverse();
        Self::new(0, axes)
    }

    fn new(start: isize, axes: Vec<Axis>) -> Self {
        let mut runs: Vec<Axis> = Vec::new();
        for &axis in axes.iter().rev() {
            match runs.last_mut() {
                _ if axis.size == 1 => {}
                Some(run) if run.stride as i64 * run.size as i64 == axis.stride as i64 => {
                    run.size *= axis.size;
                }
                _ => runs.push(axis),
            }
        }
        Self { start, axes, runs }
    }

    pub(crate) fn place(&self, mut index: usize) -> usize {
        let (mut place, mut runs) = (self.start, &*self.runs);
        loop {
            match runs {
                [] => return place as usize,
                [first] => return (place + index as isize * first.stride) as usize,
                [run, outer @ ..] => {
                    place += (index % run.size) as isize * run.stride;
                    (index, runs) = (index / run.size, outer);
                }
            }
        }
    }

    pub(crate) fn rank(&self) -> usize {
        self.axes.len()
    }

    pub(crate) fn size(&self, axis: usize) -> usize {
        self.axes[axis].size
    }

    /// Stretched to `shape`: the last axes line up, and a size of 1 repeats.
    pub(crate) fn broadcast(&self, shape: &[usize]) -> Self {
        let (mut axes, added) = (Vec::new(), shape.len() - self.rank());
        for (axis, &size) in shape.iter().enumerate() {
            let is_own = axis >= added && self.size(axis - added) == size;
            axes.push(if is_own { self.axes[axis - added] } else { Axis { size, stride: 0 } });
        }
        Self::new(self.start, axes)
    }

    /// With the axes of `last` at the end, in that order. If it has them all, this is a transpose.
    pub(crate) fn ending_in(&self, last: &[usize]) -> Self {
        let mut axes = Vec::new();
        for axis in 0..self.rank() {
            if !last.contains(&axis) {
                axes.push(self.axes[axis]);
            }
        }
        for &axis in last {
            axes.push(self.axes[axis]);
        }
        Self::new(self.start, axes)
    }

    /// With the axes, which the letters of `have` name, in the order of `want`.
    pub(crate) fn relabeled(&self, have: &str, want: &str) -> Self {
        let mut axes = self.axes.clone();
        for (axis, letter) in have.chars().enumerate() {
            axes[want.find(letter).expect("both have the same letters")] = self.axes[axis];
        }
        Self::new(self.start, axes)
    }

    /// Along one axis, `size` elements that lie `step` apart, from `first` on.
    pub(crate) fn sliced(&self, axis: usize, first: usize, size: usize, step: isize) -> Self {
        let (mut axes, stride) = (self.axes.clone(), self.axes[axis].stride);
        // A step that is never taken may be of any length.
        axes[axis] = Axis { size, stride: if size == 1 { 0 } else { stride * step } };
        Self::new(self.start + first as isize * stride, axes)
    }

    /// Walks `shape`, whose sizes are multiples of these, by repeating each axis whole.
    pub(crate) fn tiled(&self, shape: &[usize]) -> Self {
        self.repeated(shape, |own, again| [again, own])
    }

    /// Walks `shape`, whose sizes are multiples of these, by repeating each element over a block.
    pub(crate) fn in_blocks(&self, shape: &[usize]) -> Self {
        self.repeated(shape, |own, again| [own, again])
    }

    fn repeated(&self, shape: &[usize], order: fn(Axis, Axis) -> [Axis; 2]) -> Self {
        let mut axes = Vec::new();
        for (axis, &size) in shape.iter().enumerate() {
            let own = self.axes[axis];
            axes.extend_from_slice(&order(own, Axis { size: size / own.size, stride: 0 }));
        }
        Self::new(self.start, axes)
    }
}

/// The number of elements.
pub(crate) fn count(shape: &[usize]) -> usize {
    shape.iter().product()
}
