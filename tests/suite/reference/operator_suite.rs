//! `examples/suite`, on the reference.

use std::collections::BTreeSet;

use webnn_wg::{Options, check_file};

use crate::common::files_in;

webnn_wg::wg_module! {
    #[runner(webnn_wg::reference::run)]
    mod families = "examples/suite/";
}

#[test]
fn it_calls_every_operator() {
    let mut called = BTreeSet::new();
    for path in files_in("examples/suite".as_ref(), ".webnn") {
        let graph =
            (!path.ends_with("common.webnn")).then(|| check_file(path, &Options::new()).unwrap());
        for case in graph.iter().flat_map(|graph| graph.cases()) {
            let plan = case.graph().check().unwrap().plan().unwrap();
            called.extend(plan.calls().map(|call| call.operator().to_owned()));
        }
    }
    assert_eq!(called.len(), 95, "{called:?}");
    assert_eq!(families::unary::cases()[0].name(), "abs f32");
}
