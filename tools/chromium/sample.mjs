// Usage: node sample.mjs SEED COUNT [OPERATOR...]
// Prints seeded graphs of one to three calls, a line each, with whether the browser builds them.
import { openOracle } from './ask.mjs';
import { DATA_TYPES, calls, dice } from './calls.mjs';

const [seed, count, ...chosen] = process.argv.slice(2);
const oracle = await openOracle();
const random = dice(seed);
const { int, list, pick, percent } = random;
const operators = chosen.length ? chosen : Object.keys(calls(random));

/** The browser's limits for an operator's first operand. */
function firstLimits(op) {
  const limits = oracle.limits[op];
  return limits.input ?? limits.a ?? limits.inputs ?? limits.condition;
}

function declare(graph, dataType, shape, fill = 1, constantChance = 50) {
  const name = `v${Object.keys(graph.inputs).length + Object.keys(graph.consts).length}`;
  if (percent(constantChance) && dataType !== 'int4') {
    graph.consts[name] = { dataType, shape, init: { kind: 'scalar', value: fill } };
  } else graph.inputs[name] = { dataType, shape };
  return name;
}

function resultCount(op, { splits, returnSequence }) {
  if (op === 'split') return splits.length ?? splits;
  return (op.startsWith('lstm') ? 2 : 1) + (returnSequence ? 1 : 0);
}

/** Adds a call on `first`, whose results take its place among the outputs, or now and then join it. */
function append(graph, op, first, { dataType, shape }) {
  const operand = (sizes, wanted = {}) => declare(graph, wanted.dataType ?? dataType, sizes, wanted.fill);
  const [others, options = {}] = calls(random, operand)[op](shape);
  const id = `n${graph.nodes.length}`;
  const outputs = Array.from({ length: resultCount(op, options) }, (_, i) => `${id}_${i}`);
  graph.nodes.push({ id, op, inputs: [first, ...others], options, outputs });
  if (percent(90)) delete graph.outputs[first];
  for (const name of outputs) graph.outputs[name] = name;
}

/** A graph of one call. One in ten is drawn without regard to the browser's table. */
function start() {
  const graph = { format: 'webnn-graph-json', version: 1, inputs: {}, consts: {}, nodes: [], outputs: {} };
  const op = pick(operators);
  const { dataTypes, rankRange: { min, max } } = firstLimits(op);
  const dataType = pick(percent(95) ? dataTypes : DATA_TYPES);
  const rank = min === max || percent(95) ? int(min, max) : int(min, 8);
  const shape = list(rank, 1, rank > 4 ? 3 : 6);
  append(graph, op, declare(graph, dataType, shape, 1, 10), { dataType, shape });
  return graph;
}

/** Lengthens a graph by a call that takes the last result, whose type is written like `f32[2,3]`. */
function grow(graph, types) {
  const last = graph.nodes.at(-1).outputs[0];
  const [, letter, bits, sizes] = types[last].match(/(.)(\d+)(.*)/);
  const type = { dataType: { f: 'float', i: 'int', u: 'uint' }[letter] + bits, shape: JSON.parse(sizes) };
  const fits = ({ dataTypes, rankRange: { min, max } }) =>
    dataTypes.includes(type.dataType) && min <= type.shape.length && type.shape.length <= max;
  const fitting = operators.filter((op) => fits(firstLimits(op)));
  if (fitting.length) append(graph, pick(fitting), last, type);
}

try {
  const graphs = Array.from({ length: Number(count) }, start);
  for (const chance of [50, 25]) {
    const verdicts = await oracle.ask(graphs);
    verdicts.forEach(({ types }, i) => types && percent(chance) && grow(graphs[i], types));
  }
  for (const graph of graphs) {
    const [{ verdict, message }] = await oracle.ask([graph], { build: true });
    console.log(JSON.stringify({ builds: verdict === 'accept', message, graph }));
  }
} finally {
  await oracle.close();
}
