// The driver's side in the browser. `tab.mjs` calls `answer`.

const ARRAYS = {
  float32: Float32Array, float16: Float16Array, int64: BigInt64Array, uint64: BigUint64Array,
  int32: Int32Array, uint32: Uint32Array, int8: Int8Array, uint8: Uint8Array,
};

/** The options that WebNN takes as arguments, after the operands. */
const ARGUMENTS = {
  argMax: ['axis'], argMin: ['axis'], cast: ['to'], concat: ['axis'], cumulativeSum: ['axis'],
  expand: ['newShape'], gru: ['steps', 'hiddenSize'], gruCell: ['hiddenSize'], lstm: ['steps', 'hiddenSize'],
  lstmCell: ['hiddenSize'], pad: ['beginningPadding', 'endingPadding'], reshape: ['newShape'],
  slice: ['starts', 'sizes'], softmax: ['axis'], split: ['splits'], tile: ['repetitions'],
};
const OPERAND_OPTIONS = ['bias', 'c', 'initialCellState', 'initialHiddenState', 'peepholeWeight', 'recurrentBias', 'scale'];

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
const elementCount = (shape) => shape.reduce((count, size) => count * size, 1);

/** Elements may be strings, for what JSON cannot hold. */
function toBytes(dataType, elements) {
  if (dataType.endsWith('int4')) {
    const bytes = new Uint8Array(Math.ceil(elements.length / 2));
    elements.forEach((element, i) => { bytes[i >> 1] |= (element & 15) << (i % 2 * 4); });
    return bytes;
  }
  return new Uint8Array(ARRAYS[dataType].from(elements, dataType.endsWith('int64') ? BigInt : Number).buffer);
}

function toElements(buffer, { dataType, shape }) {
  if (dataType.endsWith('int4')) {
    const bytes = new Uint8Array(buffer);
    const nibbles = Array.from({ length: elementCount(shape) }, (_, i) => (bytes[i >> 1] >> (i % 2 * 4)) & 15);
    return dataType === 'int4' ? nibbles.map((nibble) => (nibble ^ 8) - 8) : nibbles;
  }
  const fitsJson = (element) => (typeof element === 'bigint' ? Number.isSafeInteger(Number(element)) : Number.isFinite(element));
  return Array.from(new ARRAYS[dataType](buffer), (element) => (fitsJson(element) ? Number(element) : String(element)));
}

/** A constant from a weights file is zeros. */
function constantBytes({ dataType, shape, init }) {
  if (init.kind === 'inlineBytes') return Uint8Array.from(init.bytes);
  return toBytes(dataType, new Array(elementCount(shape)).fill(init.value ?? 0));
}

/** A fault of the document, which the browser was never shown. */
class Unreplayable extends Error {}

function addNode(builder, operand, { id, op, inputs, options = {}, outputs }) {
  if (!builder[op]) throw new Unreplayable(`there is no operator ${op}`);
  const given = mapValues(options, (value, key) => (OPERAND_OPTIONS.includes(key) ? operand(value) : value));
  const operands = op === 'concat' ? [inputs.map(operand)] : inputs.map(operand);
  if (op.endsWith('uantizeLinear') && operands.length === 2) {
    const zeros = { dataType: op === 'quantizeLinear' ? 'uint8' : operands[0].dataType, shape: operands[1].shape };
    operands.push(builder.constant(zeros, constantBytes({ ...zeros, init: {} })));
  }
  const required = [...operands, ...(ARGUMENTS[op] ?? []).map((key) => given[key])];
  if (required.length > builder[op].length) throw new Unreplayable(`${op} has too many operands`);
  const [results, names] = [[builder[op](...required, given)].flat(), outputs ?? [id]];
  if (results.length !== names.length) throw new Unreplayable(`${op} has ${results.length} results`);
  return names.map((name, i) => [name, results[i]]);
}

async function judge(context, graph, shouldBuild) {
  const builder = new MLGraphBuilder(context);
  const values = new Map();
  const operand = (name) => {
    if (!values.has(name)) throw new Unreplayable(`${name} is not defined`);
    return values.get(name);
  };
  let by = 'browser';
  try {
    for (const [name, type] of Object.entries(graph.inputs)) values.set(name, builder.input(name, type));
    for (const [name, constant] of Object.entries(graph.consts ?? {})) values.set(name, builder.constant(constant, constantBytes(constant)));
    for (const node of graph.nodes) addNode(builder, operand, node).forEach((result) => values.set(...result));
    const outputs = mapValues(graph.outputs, operand);
    by = 'build';
    if (shouldBuild) (await builder.build(outputs)).destroy();
  } catch (error) {
    return { verdict: 'reject', by: error instanceof Unreplayable ? 'replay' : by, message: error.message };
  }
  const show = ({ dataType, shape }) => `${dataType[0]}${dataType.match(/\d+/)}[${shape}]`;
  return { verdict: 'accept', types: mapValues(Object.fromEntries(values), show) };
}

const FUNCTIONS = {
  limits: (context) => context.opSupportLimits(),

  judge: (context, { graph, build }) => judge(context, graph, build),

  async run(context, { module, inputs, hasWeights }) {
    const { build } = await import(URL.createObjectURL(new Blob([module], { type: 'text/javascript' })));
    const weights = hasWeights ? await (await fetch('/weights')).arrayBuffer() : undefined;
    const built = await build(context, weights);
    const tensors = async (types, usage) => Object.fromEntries(await Promise.all(
      Object.entries(types).map(async ([name, type]) => [name, await context.createTensor({ ...type, [usage]: true })]),
    ));
    const [sources, results] = [await tensors(built.inputs, 'writable'), await tensors(built.outputs, 'readable')];
    for (const [name, tensor] of Object.entries(sources)) {
      if (!Object.hasOwn(inputs, name)) throw new Error(`the input ${name} is not given`);
      context.writeTensor(tensor, toBytes(tensor.dataType, inputs[name]));
    }
    context.dispatch(built.graph, sources, results);
    const read = async ([name, tensor]) => [name, toElements(await context.readTensor(tensor), tensor)];
    return Object.fromEntries(await Promise.all(Object.entries(results).map(read)));
  },
};

/** Each call has a context of its own, so that none meets what another left. */
export async function answer(name, json) {
  const context = await navigator.ml.createContext();
  const lost = context.lost.then(({ message }) => ({ crash: `the context was lost: ${message}` }));
  const done = (async () => ({ value: await FUNCTIONS[name](context, JSON.parse(json)) }))();
  const result = await Promise.race([lost, done.catch((error) => ({ error: error.message }))]);
  context.destroy();
  return JSON.stringify(result);
}
