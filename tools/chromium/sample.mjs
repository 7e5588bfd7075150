// Usage: node sample.mjs SEED COUNT [--kind any|quantized|scalar|transposed] [OPERATOR...]
// Prints seeded chains of calls, a line each, with whether the browser builds them.
import { parseArgs } from 'node:util';
import { openOracle } from './ask.mjs';
import { DATA_TYPES, calls, dice } from './calls.mjs';

const { values, positionals: [seed, count, ...chosen] } = parseArgs({
  options: { kind: { type: 'string', default: 'any' } },
  allowPositionals: true,
});
const random = dice(seed);
const { int, list, pick, percent } = random;
const operators = chosen.length ? chosen : Object.keys(calls(random));

/**
 * `start` makes a graph's first call. Each of `growth` is the chance of one more, which is more
 * often than not among the `favourites`. `kept` is the chance that its operand stays an output.
 */
const KINDS = {
  any: { start: startAnywhere, growth: [50, 25], favourites: [], kept: 10 },
  quantized: {
    start: startQuantized,
    growth: [100, 70, 50, 40],
    favourites: [
      'transpose', 'transpose', 'reshape', 'identity', 'quantizeLinear', 'quantizeLinear', 'dequantizeLinear',
      'dequantizeLinear', 'conv2d', 'conv2d', 'convTranspose2d', 'averagePool2d', 'matmul', 'gemm', 'add',
    ],
    kept: 10,
  },
  scalar: { start: startFloats(0, 0), growth: [100, 70, 40], favourites: ['clamp', 'expand', 'tile'], kept: 10 },
  transposed: {
    start: startFloats(2, 4),
    growth: [100, 100, 70, 40],
    favourites: ['transpose', 'transpose', 'transpose', 'maxPool2d', 'relu', 'quantizeLinear'],
    kept: 40,
  },
};
const kind = KINDS[values.kind];
if (!kind) throw new Error(`--kind is one of ${Object.keys(KINDS).join(', ')}`);
const oracle = await openOracle();

/** The browser's limits for an operator's first operand. */
function firstLimits(op) {
  const limits = oracle.limits[op];
  return limits.input ?? limits.a ?? limits.inputs ?? limits.condition;
}

function declare(graph, dataType, shape, fill = 1, constantChance = 50) {
  const name = `v${Object.keys(graph.inputs).length + Object.keys(graph.consts).length}`;
  if (percent(constantChance)) graph.consts[name] = { dataType, shape, init: { kind: 'scalar', value: fill } };
  else graph.inputs[name] = { dataType, shape };
  return name;
}

function addNode(graph, op, inputs, options = {}) {
  const id = `n${graph.nodes.length}`;
  const splits = options.splits?.length ?? options.splits;
  const length = splits ?? (op.startsWith('lstm') ? 2 : 1) + (options.returnSequence ? 1 : 0);
  const outputs = Array.from({ length }, (_, i) => `${id}_${i}`);
  graph.nodes.push({ id, op, inputs, options, outputs });
  return outputs;
}

/** Floats from integers, with one scale, or one for each place or block along an axis. */
function dequantized(graph, dataType, shape) {
  const [stored, axis] = [pick(['int8', 'int8', 'int8', 'uint8', 'int32', 'int4']), pick([-1, 0, int(0, 3)])];
  const scales = shape.map((n, i) => (i !== axis ? 1 : n % 2 || percent(80) ? n : n / 2));
  const [name] = addNode(graph, 'dequantizeLinear', [
    declare(graph, stored, shape, 1, 75),
    declare(graph, dataType, scales, percent(95) ? 0.5 : pick([0, -1]), 95),
    declare(graph, stored, scales, 0, 95),
  ]);
  return name;
}

/** Adds a call on `first`, whose results take its place among the outputs, or now and then join it. */
function append(graph, op, first, { dataType, shape }) {
  const isQuantized = kind === KINDS.quantized;
  function operand(sizes, wanted) {
    if (isQuantized && !wanted && dataType.startsWith('float') && percent(60)) return dequantized(graph, dataType, sizes);
    return declare(graph, wanted?.dataType ?? dataType, sizes, wanted?.fill, isQuantized && wanted ? 95 : 50);
  }
  const [others, options] = calls(random, operand)[op](shape);
  if (!percent(kind.kept)) delete graph.outputs[first];
  for (const name of addNode(graph, op, [first, ...others], options)) graph.outputs[name] = name;
}

/** One in ten is drawn without regard to the browser's table. */
function startAnywhere(graph) {
  const op = pick(operators);
  const { dataTypes, rankRange: { min, max } } = firstLimits(op);
  const dataType = pick(percent(95) ? dataTypes : DATA_TYPES);
  const rank = min === max || percent(95) ? int(min, max) : int(min, 8);
  const shape = list(rank, 1, rank > 4 ? 3 : 6);
  append(graph, op, declare(graph, dataType, shape, 1, 10), { dataType, shape });
}

function startQuantized(graph) {
  const name = dequantized(graph, pick(['float32', 'float32', 'float16']), list(pick([1, 2, 2, 3, 4, 4, 4]), 1, 4));
  graph.outputs[name] = name;
}

function startFloats(leastRank, mostRank) {
  return (graph) => {
    const type = { dataType: pick(['float32', 'float32', 'float16']), shape: list(int(leastRank, mostRank), 1, 3) };
    grow(graph, declare(graph, type.dataType, type.shape, 1, 10), type);
  };
}

function grow(graph, first, type) {
  const fits = ({ dataTypes, rankRange: { min, max } }) =>
    dataTypes.includes(type.dataType) && min <= type.shape.length && type.shape.length <= max;
  const [liked, fitting] = [kind.favourites, operators].map((ops) => ops.filter((op) => fits(firstLimits(op))));
  if (fitting.length) append(graph, pick(liked.length && percent(65) ? liked : fitting), first, type);
}

/** Reads a type that is written like `f32[2,3]`. */
function parseType(text) {
  const [, letter, bits, sizes] = text.match(/(.)(\d+)(.*)/);
  return { dataType: { f: 'float', i: 'int', u: 'uint' }[letter] + bits, shape: JSON.parse(sizes) };
}

try {
  for (let i = 0; i < Number(count); i++) {
    const graph = { format: 'webnn-graph-json', version: 1, inputs: {}, consts: {}, nodes: [], outputs: {} };
    kind.start(graph);
    for (const _ of kind.growth.filter((chance) => percent(chance))) {
      const [[{ types }], [last]] = [await oracle.ask([graph]), graph.nodes.at(-1).outputs];
      if (types) grow(graph, last, parseType(types[last]));
    }
    const [{ verdict, message }] = await oracle.ask([graph], { build: true });
    console.log(JSON.stringify({ builds: verdict === 'accept', message, graph }));
  }
} finally {
  await oracle.close();
}
