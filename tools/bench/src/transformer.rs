//! A type-correct transformer encoder of any length.

const NODES_PER_LAYER: usize = 25;

const CONSTS: &str = r#"
    @_qkv_weight: f32[64, 192] @weights("layers.#.attention.qkv.weight");
    @_qkv_bias: f32[192] @weights("layers.#.attention.qkv.bias");
    @_out_weight: f32[64, 64] @weights("layers.#.attention.out.weight");
    @_out_bias: f32[64] @weights("layers.#.attention.out.bias");
    @_up_weight: f32[64, 256] @weights("layers.#.mlp.up.weight");
    @_up_bias: f32[256] @weights("layers.#.mlp.up.bias");
    @_down_weight: f32[256, 64] @weights("layers.#.mlp.down.weight");
    @_norm_scale: f32[64] @weights("layers.#.norm.weight");
    @_norm_bias: f32[64] @weights("layers.#.norm.bias");
    @_factor: f32[] @scalar(0.25);"#;

const NODES: &str = "
    @_norm = layerNormalization(INPUT, axes=[2], scale=@_norm_scale, bias=@_norm_bias);
    @_projected = matmul(@_norm, @_qkv_weight);
    @_qkv = add(@_projected, @_qkv_bias);
    [@_q, @_k, @_v] = split(@_qkv, splits=3, axis=2);
    @_q_heads = reshape(@_q, newShape=[1, 16, 4, 16]);
    @_k_heads = reshape(@_k, newShape=[1, 16, 4, 16]);
    @_v_heads = reshape(@_v, newShape=[1, 16, 4, 16]);
    @_query = transpose(@_q_heads, permutation=[0, 2, 1, 3]);
    @_key = transpose(@_k_heads, permutation=[0, 2, 3, 1]);
    @_value = transpose(@_v_heads, permutation=[0, 2, 1, 3]);
    @_scores = matmul(@_query, @_key);
    @_scaled = mul(@_scores, @_factor);
    @_masked = add(@_scaled, mask);
    @_attention = softmax(@_masked, axis=3);
    @_context = matmul(@_attention, @_value);
    @_tokens = transpose(@_context, permutation=[0, 2, 1, 3]);
    @_merged = reshape(@_tokens, newShape=[1, 16, 64]);
    @_out = matmul(@_merged, @_out_weight);
    @_attended = add(@_out, @_out_bias);
    @_residual = add(@_attended, INPUT);
    @_up = matmul(@_residual, @_up_weight);
    @_hidden = add(@_up, @_up_bias);
    @_active = gelu(@_hidden);
    @_down = matmul(@_active, @_down_weight);
    @_output = add(@_down, @_residual);";

/// `nodes` is a multiple of 25. The text uses nothing that webnn-graph cannot read.
pub fn text(nodes: usize) -> String {
    stack(nodes, 1, "x: f32[1, 16, 64]; mask: f32[1, 1, 1, 16];", "", NODES)
}

/// The same graph, in text that is no longer flat.
pub fn with_empty_params(nodes: usize) -> String {
    text(nodes).replacen("inputs {", "params {} inputs {", 1)
}

/// The same as a decoder: in each layer, two additions of a bias give way to joining the keys and
/// the values to a cache. Its batch, length and cache are static or dynamic.
pub fn with_cache(nodes: usize, is_dynamic: bool) -> String {
    let size = |name: &str, max: u32| match is_dynamic {
        true => format!("dyn(\"{name}\", {max})"),
        false => max.to_string(),
    };
    let [batch, seq, past, total] =
        [size("batch", 8), size("seq", 512), size("past", 512), size("total", 1024)];
    let cached = NODES
        .replace("@_qkv = add(@_projected, @_qkv_bias);", "")
        .replace("split(@_qkv", "split(@_projected")
        .replace("@_hidden = add(@_up, @_up_bias);", "")
        .replace("gelu(@_hidden", "gelu(@_up")
        .replace(
            "@_key = transpose(@_k_heads",
            "@_keys = concat([@_past_k, @_k_heads], axis=1); @_key = transpose(@_keys",
        )
        .replace(
            "@_value = transpose(@_v_heads",
            "@_values = concat([@_past_v, @_v_heads], axis=1); @_value = transpose(@_values",
        )
        .replace("[1, 16,", &format!("[{batch}, {seq},"));
    let cache = format!("f32[{batch}, {past}, 4, 16]");
    let inputs = format!("x: f32[{batch}, {seq}, 64]; mask: f32[{batch}, 1, 1, {total}];");
    stack(nodes, 2, &inputs, &format!("\n    @_past_k: {cache}; @_past_v: {cache};"), &cached)
}

fn stack(nodes: usize, version: u8, inputs: &str, layer_inputs: &str, layer_nodes: &str) -> String {
    let (mut inputs, mut consts, mut body) = (inputs.to_owned(), String::new(), String::new());
    let mut last = "x".to_owned();
    for layer in 0..nodes / NODES_PER_LAYER {
        let prefix = format!("layer{layer}_");
        inputs += &layer_inputs.replace("@_", &prefix);
        consts += &CONSTS.replace("@_", &prefix).replace('#', &layer.to_string());
        body += &layer_nodes.replace("@_", &prefix).replace("INPUT", &last);
        last = prefix + "output";
    }
    format!(
        "webnn_graph \"transformer\" v{version} {{\n  inputs {{ {inputs} }}\n  \
         consts {{{consts}\n  }}\n  nodes {{{body}\n  }}\n  outputs {{ {last}; }}\n}}\n"
    )
}
