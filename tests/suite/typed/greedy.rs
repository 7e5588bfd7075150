//! Continues a prompt with SmolLM2, whose module the file that includes this one has as `smollm2`.

use webnn_wg::run::{Engine, Error, Weights};

use super::smollm2::{Inputs, Model, Sizes};

pub const PROMPT: [i32; 8] = [504, 3575, 282, 4649, 314, 7042, 28, 284];

/// The likeliest eight tokens, from one build for the prompt and one for single tokens.
pub async fn tokens(engine: &impl Engine, weights: &Weights) -> Result<Vec<i32>, Error> {
    let likeliest = |logits: Vec<f32>| {
        (0..).zip(logits).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(-1, |(token, _)| token)
    };
    let mut model = Model::build(engine, weights, Sizes { seq: PROMPT.len() }).await?;
    let (mut state, positions) = (model.state().await?, Vec::from_iter(0..PROMPT.len() as i32));
    let first = model.run(Inputs { input_ids: &PROMPT, positions: &positions }, &mut state).await?;
    drop(model);

    let mut model = Model::build(engine, weights, Sizes { seq: 1 }).await?;
    let mut tokens = vec![likeliest(first.logits)];
    for position in (PROMPT.len() as i32..).take(7) {
        let inputs = Inputs { input_ids: &tokens[tokens.len() - 1..], positions: &[position] };
        let logits = model.run(inputs, &mut state).await?.logits;
        tokens.push(likeliest(logits));
    }
    Ok(tokens)
}
