//! The budget for computing while checking. It counts forecast work and not time, so every machine
//! gives the same warnings.

use std::cell::Cell;

/// In the units of `wg_reference::cost`, this is about 0.2 s of an unoptimized build.
const BUDGET: u64 = 200_000_000;
/// The rest is kept for the tests, which come later.
const FOR_CONSTANTS: u64 = BUDGET / 2;

/// To put one node into a plan.
pub(crate) const PLAN_NODE: u64 = 12_000;
/// To read one element and judge it.
pub(crate) const READ_ELEMENT: u64 = 150;

/// What has been spent on one graph, with all of its tests.
#[derive(Default)]
pub(crate) struct Work {
    spent: Cell<u64>,
    on_constants: Cell<u64>,
}

impl Work {
    pub(crate) fn has_room_for(&self, cost: u64) -> bool {
        cost <= BUDGET - self.spent.get()
    }

    /// `false` if it does not fit. Nothing is spent then, so smaller work still can be done.
    pub(crate) fn spend(&self, cost: u64) -> bool {
        let fits = self.has_room_for(cost);
        if fits {
            self.spent.set(self.spent.get() + cost);
        }
        fits
    }

    pub(crate) fn spend_on_constants(&self, cost: u64) -> bool {
        let fits = cost <= FOR_CONSTANTS - self.on_constants.get() && self.spend(cost);
        if fits {
            self.on_constants.set(self.on_constants.get() + cost);
        }
        fits
    }
}
