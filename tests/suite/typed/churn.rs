//! Work under which memory must not grow, for the benchmark. A leak would be megabytes each time.

use webnn_wg::run::{Engine, Error, Weights};

webnn_wg::wg_module! {
    #[model]
    mod heavy {
        webnn_graph "heavy" v2 {
            inputs { x: f32[128, 1024]; sum: f32[1024, 1024] @state(next); }
            consts { w: f32[1024, 1024] @scalar(0.5); }
            nodes { next = sum + w; y = x * sum[..128]; }
            outputs { y; next; }
        }
    }
}

/// Builds so often, each time with a state of its own, and runs each build so often. Every build
/// and every 50 runs, it calls `look`.
pub async fn churn(
    engine: &impl Engine,
    (builds, runs): (u32, u32),
    mut look: impl AsyncFnMut(),
) -> Result<(), Error> {
    let x = &vec![1.0; heavy::inputs::x::LEN];
    for _ in 0..builds {
        let mut model = heavy::Model::build(engine, &Weights::none()).await?;
        let mut state = model.state().await?;
        for run in 0..runs {
            assert_eq!(model.run(heavy::Inputs { x }, &mut state).await?.y[0], run as f32 / 2.0);
            if run % 50 == 0 {
                look().await;
            }
        }
    }
    Ok(())
}
