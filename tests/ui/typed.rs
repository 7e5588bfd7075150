use webnn_wg::reference::Engine;
use webnn_wg::run::Weights;

webnn_wg::wg_module! {
    #[model]
    mod net {
        webnn_graph "net" v2 {
            inputs { ids: i32[dyn("n", 8)]; scale: f16[1]; count: i32[1] @state(next); }
            nodes { y = cast(ids, to = f16) * scale; next = count + 1; }
            outputs { y; next; }
        }
    }
}

async fn wrong(engine: &Engine) -> Result<(), webnn_wg::run::Error> {
    let mut model = net::Model::build(engine, &Weights::none(), net::Sizes { seq: 2 }).await?;
    let mut state = model.state().await?;
    model.run(net::Inputs { ids: &[1] }, &mut state).await?;
    model.run(net::Inputs { ids: &[1], scael: &[1.0] }, &mut state).await?;
    let ids: &[i64] = &[1];
    let outputs = model.run(net::Inputs { ids, scale: &[1.0] }, &mut state).await?;
    let _ = outputs.next;
    Ok(())
}

fn main() {}
