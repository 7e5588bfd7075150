// Runs one test, in a context of its own, since a backend that fails can lose one.

const createContext = (device) => navigator.ml.createContext({ deviceType: device, accelerated: device !== "cpu" });

async function runTest(test, device, seconds) {
  const state = {};
  let timer;
  const timeout = new Promise((resolve) => {
    timer = setTimeout(resolve, seconds * 1000, { verdict: "failed", error: `The browser gave no answer in ${seconds} s.` });
  });
  const result = await Promise.race([attempt(test, device, state), timeout]);
  clearTimeout(timer);
  state.context?.destroy();
  return result;
}

async function attempt(test, device, state) {
  let verdictOnError = "not run";
  try {
    const constants = graphs[test.graph].constants.map((constant) => [constant, bytesOf(constant)]);
    const context = state.context = await createContext(device);
    // The graph is valid by the specification, so a browser that does not build it lacks something.
    verdictOnError = "unsupported";
    const graph = await build(context, test, constants);
    const fed = await createTensors(context, test.inputs, { writable: true });
    const read = await createTensors(context, test.expected, { readable: true, writable: true });

    verdictOnError = "failed";
    for (const input of test.inputs) context.writeTensor(fed[input.id], bytesOf(input));
    // A dispatch can fail without a word, and zeros could then pass.
    const markerOf = (expected) => bytesOf(expected).map((byte) => byte ^ 0xa5);
    for (const expected of test.expected) context.writeTensor(read[expected.id], markerOf(expected));
    context.dispatch(graph, fed, read);
    const faults = [];
    for (const expected of test.expected) {
      const buffer = await context.readTensor(read[expected.id]);
      const [found, marker] = [new Uint8Array(buffer), markerOf(expected)];
      if (found.every((byte, index) => byte === marker[index])) {
        return { verdict: "failed", error: `The graph did not run: the browser wrote nothing to the output ${expected.name}.` };
      }
      const fault = compare(buffer, expected, test.tolerance);
      if (fault.differing > 0) faults.push(fault);
    }
    return { verdict: faults.length > 0 ? "failed" : "passed", faults };
  } catch (error) {
    return { verdict: verdictOnError, error: String(error) };
  }
}

function build(context, { graph, inputs, expected }, constants) {
  const [builder, operands] = [new MLGraphBuilder(context), new Map()];
  for (const input of inputs) operands.set(input.id, builder.input(input.id, descriptorOf(input)));
  for (const [constant, bytes] of constants.splice(0)) operands.set(constant.id, builder.constant(descriptorOf(constant), bytes));
  for (const { name, arguments: written, outputs } of graphs[graph].operators) {
    const isWide = operands.get(written[0].input)?.dataType.endsWith("int64");
    const resolve = ([key, value]) => {
      if (key === "options") return Object.fromEntries(Object.entries(value).map((entry) => [entry[0], resolve(entry)]));
      if (key === "inputs") return value.map((id) => operands.get(id));
      if (["minValue", "maxValue", "value"].includes(key)) return isWide ? BigInt(value) : Number(value);
      return operands.get(value) ?? value;
    };
    const results = [builder[name](...written.flatMap(Object.entries).map(resolve))].flat();
    [outputs].flat().forEach((id, index) => operands.set(id, results[index]));
  }
  return builder.build(Object.fromEntries(expected.map(({ id }) => [id, operands.get(id)])));
}

async function createTensors(context, tensors, usage) {
  const create = async (tensor) => [tensor.id, await context.createTensor({ ...descriptorOf(tensor), ...usage })];
  return Object.fromEntries(await Promise.all(tensors.map(create)));
}
