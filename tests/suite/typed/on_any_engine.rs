//! What typed models do on every engine. The tests of `wg-rustnn` and `wg-web` use this file too.

use std::cell::Cell;
use std::rc::Rc;

use webnn_wg::run::{Engine, Error, ErrorKind, Plan, Weights, once};
use webnn_wg::{DataType, wg_module};

wg_module! {
    #[model]
    pub mod counter {
        webnn_graph "counter" v2 {
            params { T = f32; }
            inputs { x: T[dyn("n", 8), 2]; before: T[2] @state(total); }
            consts { w: T[2] @weights("w"); }
            nodes { y = x * w + before; total = reduceSum(y, axes = [0]); }
            outputs { y; total; }
            test "two rows" {
                inputs { x = [[1, 2], [3, 4]]; before = 1; }
                consts { w = [2, 3]; }
                outputs { y = [[3, 7], [7, 13]]; }
            }
        }
    }

    #[model]
    #[allow(unused)]
    mod types {
        webnn_graph "types" v2 {
            inputs { "in.half": f16[2]; wide: i64[2]; nibbles: i4[3]; spare: u8[1]; memory: f16[2] @state(); }
            nodes {
                "type" = "in.half" * memory;
                large = wide + 9_007_199_254_740_993;
                column = reshape(nibbles, newShape = [3, 1]);
            }
            outputs { "type"; large; column; again = large; }
        }
    }

    #[model]
    mod halves {
        webnn_graph "halves" v2 {
            inputs { a: f32[dyn("n", 9)]; b: f32[dyn("n + 1", 8)]; }
            nodes { y = split(a, splits = 2)[1]; last = b[-1]; }
            outputs { y; last; }
        }
    }

    #[model]
    mod constant {
        webnn_graph "constant" v2 {
            consts { low: f32[3] @scalar(-inf); some: f32[3] @values([1, -2, 3]); }
            nodes { y = max(low, some); }
            outputs { y; }
        }
    }
}

/// A file in which `w` is `[2, 3]`, in BF16.
pub fn file_of(name: &str) -> Vec<u8> {
    let header = format!(r#"{{"{name}":{{"dtype":"BF16","shape":[2],"data_offsets":[0,4]}}}}"#);
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &[0, 0x40, 0x40, 0x40]].concat()
}

#[track_caller]
fn assert_fails<T>(outcome: Result<T, Error>, kind: ErrorKind, said: &str) {
    let error = outcome.err().unwrap_or_else(|| panic!("no error says {said}"));
    assert!(error.kind() == kind && error.to_string().contains(said), "{error:?}");
}

pub async fn all<E: Engine>(engine: &E) -> Result<(), Error> {
    builds_of_other_sizes_share_a_state(engine).await?;
    each_type_has_its_rust(engine).await?;
    sizes_are_held_to_their_maxima_and_conditions(engine).await?;
    weights_are_found_or_named(engine).await?;
    state_stays_on_the_engine_and_outlives_a_failure(engine).await?;
    for case in counter::cases() {
        case.verify(&once(engine, case.graph(), case.inputs()).await?).unwrap();
    }
    Ok(())
}

async fn builds_of_other_sizes_share_a_state<E: Engine>(engine: &E) -> Result<(), Error> {
    use counter::{Inputs, Model, Sizes};
    let weights = Weights::from_bytes(file_of("w"))?;
    let mut two = Model::build(engine, &weights, Sizes { n: 2 }).await?;
    let mut one = Model::build(engine, &weights, Sizes { n: 1 }).await?;
    drop(weights);
    let (mut state, mut other) = (two.state().await?, one.state().await?);
    assert_eq!(
        two.run(Inputs { x: &[1.0, 2.0, 3.0, 4.0] }, &mut state).await?.y,
        [2.0, 6.0, 6.0, 12.0]
    );
    assert_eq!(
        [two.shape("x"), two.shape("total"), two.shape("w")],
        [Some(&[2, 2][..]), Some(&[2]), None]
    );
    drop(two);
    let ones = Inputs { x: &[1.0, 1.0] };
    assert_eq!(one.run(ones, &mut state).await?.y, [10.0, 21.0]);
    assert_eq!(one.run(ones, &mut other).await?.y, [2.0, 3.0]);
    assert_fails(
        one.run(Inputs { x: &[1.0] }, &mut state).await,
        ErrorKind::Input,
        "`x` is f32[1, 2]",
    );
    assert_eq!(state.read::<f32>("before").await?, [10.0, 21.0]);

    state.write("before", &[100.0_f32, 0.0]).await?;
    assert_eq!(one.run(ones, &mut state).await?.y, [102.0, 3.0]);
    state.reset().await?;
    assert_eq!(one.run(ones, &mut state).await?.y, [2.0, 3.0]);
    assert_fails(state.read::<i32>("before").await, ErrorKind::Input, "as f32 and not as i32");
    assert_fails(state.write("x", &[0.0_f32]).await, ErrorKind::Input, "it has `before`");
    Ok(())
}

async fn each_type_has_its_rust<E: Engine>(engine: &E) -> Result<(), Error> {
    let mut model = types::Model::build(engine, &Weights::none()).await?;
    let mut state = model.state().await?;
    state.write("memory", &[2.0_f32, -1.0]).await?;
    let inputs =
        types::Inputs { in_half: &[0.1, 3.0], wide: &[0, -2], nibbles: &[-8, 7, -1], spare: &[0] };
    let large = vec![9_007_199_254_740_993, 9_007_199_254_740_991];
    let type_ = vec![0.199_951_17, -3.0];
    let expected = types::Outputs { type_, again: large.clone(), large, column: vec![-8, 7, -1] };
    for _ in 0..2 {
        assert_eq!(model.run(inputs, &mut state).await?, expected);
    }
    for (wrong, said) in [
        (
            types::Inputs { in_half: &[0.0, 65520.0], ..inputs },
            "`in.half` is f16[2], but element 1",
        ),
        (types::Inputs { nibbles: &[0, 0, 8], ..inputs }, "`nibbles` is i4[3], but element 2"),
        (types::Inputs { spare: &[], ..inputs }, "`spare`"),
    ] {
        assert_fails(model.run(wrong, &mut state).await, ErrorKind::Input, said);
    }
    Ok(())
}

async fn sizes_are_held_to_their_maxima_and_conditions<E: Engine>(engine: &E) -> Result<(), Error> {
    let none = Weights::none();
    let build = |n| halves::Model::build(engine, &none, halves::Sizes { n });
    let outputs =
        build(2).await?.run(halves::Inputs { a: &[1.0, 2.0], b: &[3.0, 4.0, 5.0] }).await?;
    assert_eq!((outputs.y, outputs.last), (vec![2.0], vec![5.0]));
    assert_fails(build(0).await, ErrorKind::Input, "`n` can be from 1 to 9, not 0");
    assert_fails(build(usize::MAX).await, ErrorKind::Input, "`n` can be from 1 to 9");
    assert_fails(build(3).await, ErrorKind::Input, "cannot have `n` = 3: split");
    assert_fails(build(8).await, ErrorKind::Input, "`n + 1` must be from 1 to 8");
    Ok(())
}

async fn weights_are_found_or_named<E: Engine>(engine: &E) -> Result<(), Error> {
    let mut model = constant::Model::build(engine, &Weights::none()).await?;
    assert_eq!(model.run(constant::Inputs {}).await?.y, [1.0, -2.0, 3.0]);

    let (whole, sizes) = (file_of("w"), counter::Sizes { n: 1 });
    for length in 0..whole.len() {
        assert_fails(
            Weights::from_bytes(whole[..length].to_vec()),
            ErrorKind::Weights,
            "cannot use",
        );
    }
    for (weights, said) in [
        (Weights::none(), "`w` has no data"),
        (Weights::from_bytes(file_of("v"))?, "no tensor `w`"),
    ] {
        assert_fails(
            counter::Model::build(engine, &weights, sizes).await,
            ErrorKind::Weights,
            said,
        );
    }
    Ok(())
}

/// Counts the bytes that pass between the host and an engine, and can fail a read.
#[derive(Clone)]
struct Watched<E> {
    engine: E,
    bytes: Rc<Cell<usize>>,
    fails: Rc<Cell<bool>>,
}

impl<E: Engine> Engine for Watched<E> {
    type Graph = E::Graph;
    type Tensor = E::Tensor;

    async fn build(&self, plan: Plan, weights: &Weights) -> Result<E::Graph, Error> {
        self.engine.build(plan, weights).await
    }

    async fn create_tensor(
        &self,
        data_type: DataType,
        shape: &[usize],
    ) -> Result<E::Tensor, Error> {
        self.engine.create_tensor(data_type, shape).await
    }

    async fn write_tensor(&self, tensor: &mut E::Tensor, bytes: &[u8]) -> Result<(), Error> {
        self.bytes.set(self.bytes.get() + bytes.len());
        self.engine.write_tensor(tensor, bytes).await
    }

    async fn read_tensor(&self, tensor: &E::Tensor) -> Result<Vec<u8>, Error> {
        let bytes = self.engine.read_tensor(tensor).await?;
        self.bytes.set(self.bytes.get() + bytes.len());
        if self.fails.get() { Err(Error::new(ErrorKind::Lost, "as planned")) } else { Ok(bytes) }
    }

    async fn dispatch(
        &self,
        graph: &mut E::Graph,
        inputs: &[&E::Tensor],
        outputs: &mut [&mut E::Tensor],
    ) -> Result<(), Error> {
        self.engine.dispatch(graph, inputs, outputs).await
    }
}

async fn state_stays_on_the_engine_and_outlives_a_failure<E: Engine>(
    engine: &E,
) -> Result<(), Error> {
    let engine = Watched { engine: engine.clone(), bytes: Rc::default(), fails: Rc::default() };
    let (weights, ones) = (Weights::from_bytes(file_of("w"))?, counter::Inputs { x: &[1.0, 1.0] });
    let mut model = counter::Model::build(&engine, &weights, counter::Sizes { n: 1 }).await?;
    let mut state = model.state().await?;
    model.run(ones, &mut state).await?;
    assert_eq!(engine.bytes.get(), 2 * 2 * size_of::<f32>(), "only `x` and `y` are copied");
    engine.fails.set(true);
    assert_fails(model.run(ones, &mut state).await, ErrorKind::Lost, "as planned");
    engine.fails.set(false);
    assert_eq!(model.run(ones, &mut state).await?.y, [4.0, 6.0]);
    Ok(())
}
