// Written by webnn-wg from "sample".

/**
 * Builds the graph. `inputs` and `outputs` describe the tensors that `context.dispatch` takes.
 * @param {MLContext} context
 * @param {unknown} [weights] Not read: the module has all of its constants.
 */
export async function build(context, weights) {
  const inputs = {
    ids: { dataType: "int64", shape: [2] },
    x: { dataType: "float32", shape: [1, 1, 4, 4] },
  };
  const outputs = {
    y: { dataType: "float32", shape: [2, 2] },
    limited: { dataType: "int64", shape: [2] },
    ids: { dataType: "int64", shape: [2] },
  };

  const builder = new MLGraphBuilder(context);

  const ids = builder.input("ids", inputs.ids);
  // No output needs the elements of "spare", so it is not an input.
  const x = builder.input("x", inputs.x);

  const b = builder.constant({ dataType: "float32", shape: [2] }, new Float32Array([1, -0.5]));
  const w = builder.constant(
    { dataType: "float32", shape: [2, 1, 3, 3] },
    new Float32Array(18).fill(0.1),
  );

  const features = builder.conv2d(x, w, {
    padding: [0, 1, 0, 1],
    strides: [2, 2],
    inputLayout: "nchw",
    bias: b,
    label: "features",
  }); // f32[1, 2, 2, 2]
  const [class_1, rest] = builder.split(features, 2, {
    axis: 1,
    label: "halves",
  }); // f32[1, 1, 2, 2]
  const y = builder.reshape(class_1, [2, 2], { label: "y" }); // f32[2, 2]
  const limited = builder.clamp(ids, { maxValue: 9007199254740993n, label: "limited" }); // i64[2]
  const ids_1 = builder.identity(ids, { label: "ids" }); // i64[2]

  const graph = await builder.build({ y, limited, ids: ids_1 });
  return { graph, inputs, outputs };
}
