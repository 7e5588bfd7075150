//! Holds a stored plan to the checker: it is built just where `specialize` succeeds, and is the same.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use fastrand::Rng;
use pollster::block_on;
use webnn_wg::__private::model::Model;
use webnn_wg::__private::model::stored::Stored;
use webnn_wg::run::{Engine, Error, ErrorKind, Plan, Weights};
use webnn_wg::{DataType, Options, check_with};
use wg_core::compiler::{Request, compile};

use crate::common::brute_force;
use crate::common::cases::{Verdict, all_cases};

/// All that an engine can see of a plan, but for the order of its inputs and constants.
fn described(plan: &Plan) -> Vec<String> {
    let data = plan
        .constants()
        .map(|it| format!("{it:?} {:?} {:?}", plan.bytes(it), plan.weights_name(it)));
    let calls =
        plan.calls().map(|it| format!("{} {:?}", it.label(), Vec::from_iter(it.positional())));
    // `specialize` gives `resample2d` sizes for its scales. The result's type says both.
    let unspelled = |line: &str| {
        let end = line.find(" scales=").filter(|_| line.contains("= resample2d "));
        end.map_or(line.to_owned(), |end| {
            format!("{}{:?}", &line[..end], line.split_once(" axes=").map(|it| it.1))
        })
    };
    let mut lines =
        Vec::from_iter(format!("{plan:?}").lines().map(unspelled).chain(data).chain(calls));
    lines.sort();
    lines
}

/// Computes nothing, and keeps the plan.
#[derive(Clone, Default)]
struct Recorder(Rc<RefCell<Option<Plan>>>);

impl Engine for Recorder {
    type Graph = ();
    type Tensor = ();

    async fn build(&self, plan: Plan, _: &Weights) -> Result<(), Error> {
        self.0.replace(Some(plan));
        Ok(())
    }

    async fn create_tensor(&self, _: DataType, _: &[usize]) -> Result<(), Error> {
        Ok(())
    }

    async fn write_tensor(&self, (): &mut (), _: &[u8]) -> Result<(), Error> {
        unreachable!()
    }

    async fn read_tensor(&self, (): &()) -> Result<Vec<u8>, Error> {
        unreachable!()
    }

    async fn dispatch(&self, (): &mut (), _: &[&()], _: &mut [&mut ()]) -> Result<(), Error> {
        unreachable!()
    }
}

/// How many choices of sizes were built, and how many refused.
fn compare(text: &str, random: &mut Rng, tally: &mut [usize; 2]) {
    let options = Options::new().allow("fixed_dynamic_size");
    let request = Request {
        text,
        file: None,
        trace: None,
        is_unchecked: false,
        expected: &[],
        targets: &[],
        skips_unsupported: false,
        is_model: true,
        options: &options,
        base: Path::new(""),
    };
    let (Ok(mut compiled), Ok(checked)) = (compile(&request), check_with(text, &options)) else {
        return;
    };
    let (chosen, blob) = (compiled.chosen_sizes(), compiled.model.take().unwrap());
    let (stored_text, bytes) = (&*blob.text.leak(), &*blob.bytes.leak());
    for _ in 0..if chosen.is_empty() { 1 } else { 12 } {
        let sizes = Vec::from_iter(
            chosen.iter().map(|(_, most)| random.u32(1..=(*most as u32).min(12) + 1)),
        );
        let named =
            Vec::from_iter(chosen.iter().zip(&sizes).map(|((name, _), size)| (&**name, *size)));
        // Where a name reads as a formula that these sizes break, `specialize` takes it for a mere name.
        let is_whole = |it: &webnn_wg::Checked| {
            it.warnings().all(|it| !it.message().starts_with("no valid sizes"))
        };
        let expected =
            checked.specialize(&named).ok().filter(is_whole).map(|it| it.plan().unwrap());
        let (engine, stored) =
            (Recorder::default(), Stored { text: stored_text, bytes, files: &[] });
        let sizes = Vec::from_iter(sizes.iter().map(|size| *size as usize));
        match block_on(Model::build(&engine, &Weights::none(), stored, &sizes)) {
            Err(error) if error.kind() == ErrorKind::Weights => return,
            Err(error) => assert!(expected.is_none(), "{text}\n{named:?}: {error}"),
            Ok(_) => {
                let expected =
                    expected.as_ref().unwrap_or_else(|| panic!("{text}\nis built at {named:?}"));
                assert_eq!(
                    described(&engine.0.take().unwrap()),
                    described(expected),
                    "{text}\n{named:?}"
                );
            }
        }
        tally[usize::from(expected.is_none())] += 1;
    }
}

#[test]
fn seeded_graphs_are_built_just_where_they_specialize() {
    let (mut random, mut tally) = (Rng::with_seed(22), [0, 0]);
    for _ in 0..600 {
        let (mut values, mut nodes) =
            (["a", "b", "c", "d"].map(str::to_owned).to_vec(), String::new());
        for index in 0..random.usize(1..4) {
            nodes += &brute_force::node(
                &mut |count| random.usize(..count),
                &values,
                &format!("v{index}"),
            );
            values.push(format!("v{index}"));
        }
        let size =
            |i: usize| format!("dyn({:?}, {})", brute_force::SIZES[i].1, brute_force::SIZES[i].2);
        let text = brute_force::text(&nodes, size)
            .replace("y = a;", &format!("y = {};", values.pop().unwrap()));
        compare(&text, &mut random, &mut tally);
    }
    assert!(tally.iter().all(|count| *count > 500), "{tally:?}");
}

#[test]
fn so_are_the_accepted_cases() {
    let (mut random, mut tally) = (Rng::with_seed(23), [0, 0]);
    for case in all_cases().iter().filter(|case| case.expect != Verdict::Reject) {
        // A plan with a gigabyte of one number is not for printing.
        if !case.source.contains("@scalar") || case.source.contains("dyn(") {
            compare(&case.source, &mut random, &mut tally);
        }
    }
    assert!(tally[0] > 500 && tally[1] > 100, "{tally:?}");
}
