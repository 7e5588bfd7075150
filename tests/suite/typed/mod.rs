//! The setting `model`, on the reference.

mod formulas;
mod on_any_engine;

use pollster::block_on;
use webnn_wg::reference::{self, Engine};
use webnn_wg::run::{Error, ErrorKind, Plan, Source, Weights};
use webnn_wg::{Tensor, wg_module};

use self::on_any_engine::{counter, file_of};

fn engine() -> Engine {
    block_on(Engine::new()).unwrap()
}

#[test]
fn what_holds_on_any_engine() {
    block_on(on_any_engine::all(&engine())).unwrap();
}

#[test]
fn they_cross_threads() {
    const fn shared<T: Send + Sync>() {}
    shared::<(Plan, Weights, Error)>();
    let weights = Weights::from_bytes(file_of("w")).unwrap();
    let mut model =
        block_on(counter::Model::build(&engine(), &weights, counter::Sizes { n: 1 })).unwrap();
    let mut state = block_on(model.state()).unwrap();
    let run = move || block_on(model.run(counter::Inputs { x: &[1.0, 1.0] }, &mut state));
    assert_eq!(std::thread::spawn(run).join().unwrap().unwrap().y, [2.0, 3.0]);
}

wg_module! {
    mod referring = "examples/models/tiny.webnn", model;
    mod embedded = "examples/models/tiny.webnn", model, weights = "examples/models/tiny.safetensors", embed;

    #[model]
    #[target = "rustnn-0.6"]
    mod rewritten_late {
        webnn_graph "g" v2 {
            inputs { x: f32[1, 1, dyn("side", 6), 4]; kept: f32[dyn("side", 6)] @state(); }
            nodes { y = resample2d(x, mode = "linear", scales = [1.5, 1.5]); z = neg(kept); }
            outputs { y; z; }
        }
    }
}

#[test]
fn embedded_weights_and_opened_ones_give_what_the_graph_does() {
    let x = [1.0, 2.0, 3.0, 4.0];
    let inputs = [("x".to_owned(), Tensor::new(&[1, 4], &x).unwrap())].into();
    let expected =
        reference::run(&embedded::graph(), &inputs).unwrap()["probs"].to_vec::<f32>().unwrap();
    block_on(async {
        let mut model = embedded::Model::build(&engine(), &Weights::none()).await.unwrap();
        assert_eq!(model.run(embedded::Inputs { x: &x }).await.unwrap().probs, expected);
        let weights = Weights::open("examples/models/tiny.safetensors").unwrap();
        let mut model = referring::Model::build(&engine(), &weights).await.unwrap();
        assert_eq!(model.run(referring::Inputs { x: &x }).await.unwrap().probs, expected);
    });
    assert_eq!(Weights::open("no.safetensors").unwrap_err().kind(), ErrorKind::Weights);
}

#[test]
fn a_state_of_other_shapes_is_refused() {
    use rewritten_late::{Inputs, Model, Sizes};
    let build = |side| block_on(Model::build(&engine(), &Weights::none(), Sizes { side })).unwrap();
    let (mut model, mut state) = (build(2), block_on(build(3).state()).unwrap());
    assert_eq!(model.shape("y"), Some(&[1, 1, 3, 6][..]));
    let error = block_on(model.run(Inputs { x: &[0.0; 8] }, &mut state)).unwrap_err();
    assert_eq!(error.to_string(), "`kept` is f32[2], but this state has it as f32[3]");
    assert_eq!(rewritten_late::checked().graph(), &rewritten_late::graph());
}

/// It has the header of `file_of`, and no more.
struct Unplugged;

impl Source for Unplugged {
    fn length(&self) -> u64 {
        file_of("w").len() as u64
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Error> {
        if offset + 4 == self.length() {
            return Err(Error::new(ErrorKind::Other, "unplugged"));
        }
        buffer.copy_from_slice(&file_of("w")[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

#[test]
fn a_source_is_read_only_when_a_tensor_is_needed() {
    let weights = Weights::from_source(Unplugged).unwrap();
    let built = block_on(counter::Model::build(&engine(), &weights, counter::Sizes { n: 1 }));
    assert_eq!(built.unwrap_err().to_string(), "unplugged");
}
