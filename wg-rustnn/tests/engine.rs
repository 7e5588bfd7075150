//! Typed models on rustnn.

#[path = "../../tests/suite/typed/on_any_engine.rs"]
mod on_any_engine;

use on_any_engine::{counter, file_of};
use pollster::block_on;
use webnn_wg::run::{ErrorKind, Weights, once};
use webnn_wg::{Options, check_file};
use wg_rustnn::Engine;

fn engine() -> Engine {
    block_on(Engine::new()).unwrap()
}

#[test]
fn what_holds_on_any_engine() {
    block_on(on_any_engine::all(&engine())).unwrap();
}

#[test]
fn the_state_of_another_engine_is_refused() {
    let weights = Weights::from_bytes(file_of("w")).unwrap();
    let build =
        || block_on(counter::Model::build(&engine(), &weights, counter::Sizes { n: 1 })).unwrap();
    let mut state = block_on(build().state()).unwrap();
    let error = block_on(build().run(counter::Inputs { x: &[1.0, 2.0] }, &mut state)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
}

#[test]
fn the_operator_suite_passes_but_for_what_the_target_refuses() {
    let (engine, target, mut passed) = (engine(), Options::new().target("rustnn-0.6"), 0);
    for file in std::fs::read_dir("../examples/suite").unwrap().map(|entry| entry.unwrap().path()) {
        if file.ends_with("common.webnn") {
            continue;
        }
        for case in check_file(&file, &Options::new()).unwrap().cases() {
            match (
                block_on(once(&engine, case.graph(), case.inputs())),
                case.graph().check_with(&target),
            ) {
                (Ok(outputs), _) => passed += case.verify(&outputs).map(|()| 1).unwrap(),
                (Err(error), Err(_)) => assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}"),
                (Err(error), Ok(_)) => panic!("{}: {error}", case.name()),
            }
        }
    }
    assert!(passed > 600, "{passed}");
}
