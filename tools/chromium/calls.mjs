// Random calls of every standard operator. Most are valid; the others are sifted out later.

export const DATA_TYPES = [
  'float32', 'float16', 'int32', 'uint32', 'int64', 'uint64', 'int8', 'uint8', 'int4',
];

/** A small seeded generator, since `Math.random` takes no seed. */
export function dice(seed) {
  let state = BigInt(seed);
  const int = (least, most) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return least + (Number(state >> 33n) % (most - least + 1));
  };
  const list = (length, least, most) => Array.from({ length }, () => int(least, most));
  const pick = (items) => items[int(0, items.length - 1)];
  const percent = (chance) => int(1, 100) <= chance;
  const shuffled = (items) => items.map((item) => [int(0, 1e6), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
  // Each option is left out as often as not.
  const some = (options) => Object.fromEntries(Object.entries(options).filter(() => percent(50)));
  return { int, list, pick, percent, shuffled, some };
}

/**
 * By operator, a function from the first operand's shape to `[other operands, options]`.
 * `operand(shape, {dataType, fill})` declares an operand, by default of the first one's type.
 */
export function calls({ int, list, pick, percent, shuffled, some }, operand) {
  const each = (names, call) => Object.fromEntries(names.split(' ').map((name) => [name, call]));
  const axisOf = (s) => int(0, Math.max(s.length - 1, 0));
  const axesOf = (s) => shuffled([...s.keys()]).slice(0, int(0, s.length));
  const broadcastTo = (s) => s.slice(percent(50) ? 0 : int(0, s.length)).map((n) => (percent(25) ? 1 : n));
  const other = (s) => (percent(80) ? broadcastTo(s) : s.map((n) => (n === 1 ? int(1, 3) : n)));
  const indices = (s) => operand(s, { dataType: pick(['int32', 'int32', 'uint32', 'int64']), fill: 0 });
  const optional = (shapes) => Object.fromEntries(Object.entries(some(shapes)).map(([key, s]) => [key, operand(s)]));
  const arrange = (layout, sizes) => [...layout].map((letter) => sizes[letter]);
  const slide = () => ({
    ...some({ padding: pick([Array(4).fill(int(0, 2)), list(4, 0, 1), list(4, 0, 2)]), strides: list(2, 1, 3) }),
    ...(percent(20) && { dilations: list(2, 1, 3) }),
  });
  const coordinates = (s) => {
    const [outer, depth] = [list(int(0, 4), 1, 2), axisOf(s) + 1];
    return [indices([...outer, depth]), [...outer, ...s.slice(depth)]];
  };
  const quantizing = (s, scaleType, zeroType) => {
    const [kind, axis] = [int(0, 2), axisOf(s)];
    const blocks = s.map((n, i) => [1, i === axis ? n : 1, n % 2 ? pick([1, n]) : n / 2][kind]);
    const scale = operand(blocks, { dataType: scaleType, fill: pick([0.5, 0.5, 1, 0, -1]) });
    return [[scale, operand(blocks, { dataType: zeroType, fill: int(0, 1) })]];
  };
  const recurrent = (gates, isCell) => (s) => {
    const [hiddenSize, direction] = [int(1, 3), pick(['forward', 'backward', 'both'])];
    const lead = isCell ? [] : [direction === 'both' ? 2 : 1];
    const [stack, state] = [[...lead, gates * hiddenSize], [...lead, s.at(-2), hiddenSize]];
    const states = isCell ? Array(gates - 2).fill(state) : [];
    return [[[...stack, s.at(-1)], [...stack, hiddenSize], ...states].map((shape) => operand(shape)), {
      hiddenSize,
      ...optional({ bias: stack, recurrentBias: stack }),
      ...(gates === 4 ? optional({ peepholeWeight: [...lead, 3 * hiddenSize] }) : some({ resetAfter: false })),
      ...(!isCell && { steps: s[0], direction, returnSequence: percent(50), ...optional({ initialHiddenState: state }) }),
      ...some({
        layout: gates === 4 ? 'ifgo' : 'rzn',
        activations: list(gates - 1, 0, 2).map((i) => ['relu', 'sigmoid', 'tanh'][i]),
      }),
    }];
  };
  const convolution = (layouts, isTransposed) => (s) => {
    const [inputLayout, filterLayout] = [pick(['nchw', 'nhwc']), pick(layouts)];
    const channels = s[inputLayout.indexOf('c')];
    const groups = percent(75) ? 1 : pick([channels, channels % 2 ? 1 : 2]);
    const [perGroup, h, w] = list(3, 1, 3);
    const sizes = isTransposed ? { i: channels, o: perGroup } : { i: channels / groups, o: perGroup * groups };
    const options = { inputLayout, filterLayout, groups, ...slide(), ...optional({ bias: [perGroup * groups] }) };
    if (isTransposed && options.strides && percent(50)) options.outputPadding = options.strides.map((n) => int(0, n - 1));
    if (isTransposed && percent(20)) {
      options.outputSizes = [...'hw'].map((axis, i) => s[inputLayout.indexOf(axis)] * (options.strides?.[i] ?? 1) - int(0, 1));
    }
    return [[operand(arrange(filterLayout, { ...sizes, h, w }))], options];
  };

  return {
    ...each(
      'abs ceil cos erf exp floor gelu hardSwish identity isInfinite isNaN log logicalNot neg reciprocal relu ' +
        'roundEven sigmoid sign sin softplus softsign sqrt tan tanh',
      () => [[]],
    ),
    ...each(
      'add sub mul div max min pow equal notEqual greater greaterOrEqual lesser lesserOrEqual logicalAnd logicalOr ' +
        'logicalXor prelu',
      (s) => [[operand(other(s))]],
    ),
    ...each('elu leakyRelu', () => [[], some({ alpha: pick([0, 1, -2, 0.5]) })]),
    ...each('hardSigmoid linear', () => [[], some({ alpha: pick([0, 1, -2]), beta: pick([0, 0.5]) })]),
    ...each(
      'reduceL1 reduceL2 reduceLogSum reduceLogSumExp reduceMax reduceMean reduceMin reduceProduct reduceSum ' +
        'reduceSumSquare',
      (s) => [[], { ...(percent(80) && { axes: axesOf(s) }), keepDimensions: percent(50) }],
    ),
    ...each('argMin argMax', (s) => [[], { axis: axisOf(s), ...some({ keepDimensions: true, outputDataType: 'int64' }) }]),
    ...each('averagePool2d maxPool2d l2Pool2d', () => [[], {
      ...slide(),
      ...(percent(80) && { windowDimensions: list(2, 1, 4) }),
      ...some({ layout: 'nhwc', outputShapeRounding: 'ceil' }),
    }]),
    conv2d: convolution(['oihw', 'hwio', 'ohwi', 'ihwo'], false),
    convTranspose2d: convolution(['iohw', 'hwoi', 'ohwi'], true),
    gru: recurrent(3, false),
    gruCell: recurrent(3, true),
    lstm: recurrent(4, false),
    lstmCell: recurrent(4, true),
    batchNormalization(s) {
      const axis = axisOf(s);
      const feature = s.slice(axis, axis + 1);
      return [[operand(feature), operand(feature)], { axis, ...optional({ scale: feature, bias: feature }) }];
    },
    instanceNormalization(s) {
      const layout = pick(['nchw', 'nhwc']);
      const feature = [s[layout.indexOf('c')]];
      return [[], { layout, ...optional({ scale: feature, bias: feature }) }];
    },
    layerNormalization(s) {
      const axes = axesOf(s);
      const feature = axes.map((axis) => s[axis]);
      return [[], { axes, ...optional({ scale: feature, bias: feature }) }];
    },
    cast: () => [[], { to: pick(DATA_TYPES) }],
    clamp: () => [[], some({ minValue: pick([0, -1, 1]), maxValue: pick([1, 6]) })],
    concat(s) {
      const axis = axisOf(s);
      return [list(int(0, 5), 1, 3).map((size) => operand(s.map((n, i) => (i === axis ? size : n)))), { axis }];
    },
    cumulativeSum: (s) => [[], { axis: axisOf(s), ...some({ exclusive: true, reversed: true }) }],
    dequantizeLinear: (s) => quantizing(s, pick(['float32', 'float16']), undefined),
    quantizeLinear: (s) => quantizing(s, undefined, pick(['int8', 'uint8', 'int32'])),
    expand: (s) => [[], { newShape: [...list(pick([0, 0, 1, 2]), 1, 2), ...s.map((n) => (n === 1 ? int(1, 2) : n))] }],
    gather: (s) => [[indices(list(int(0, 3), 1, 2))], { axis: axisOf(s) }],
    gatherElements(s) {
      const axis = axisOf(s);
      return [[indices(s.map((n, i) => (i === axis ? int(1, 3) : n)))], { axis }];
    },
    gatherND: (s) => [[coordinates(s)[0]]],
    scatterElements(s) {
      const axis = axisOf(s);
      const shape = s.map((n, i) => (i === axis ? int(1, 3) : n));
      return [[indices(shape), operand(shape)], { axis }];
    },
    scatterND(s) {
      const [places, updated] = coordinates(s);
      return [[places, operand(updated)]];
    },
    gemm(s) {
      const [aTranspose, bTranspose, columns] = [percent(50), percent(50), int(1, 3)];
      const [rows, inner] = aTranspose ? s.toReversed() : s;
      const options = { aTranspose, bTranspose, ...some({ alpha: 0.5, beta: 2 }), ...optional({ c: broadcastTo([rows, columns]) }) };
      return [[operand(bTranspose ? [columns, inner] : [inner, columns])], options];
    },
    matmul: (s) => [[operand([...other(s.slice(0, -2)), s.at(-1) ?? 1, int(1, 3)])]],
    pad(s) {
      const most = pick([0, 1, 2]);
      const border = () => s.map((n) => int(0, Math.min(most, n - 1)));
      const mode = pick(['constant', 'constant', 'reflection', 'edge']);
      return [[], { beginningPadding: border(), endingPadding: border(), mode, ...some({ value: 1 }) }];
    },
    resample2d: () => [[], {
      ...(percent(50) ? { sizes: list(2, 1, 6) } : { scales: [pick([1, 2, 1.5]), pick([1, 2, 0.5])] }),
      ...some({ mode: 'linear', axes: shuffled([0, 1, 2, 3]).slice(2) }),
    }],
    reshape: (s) => [[], { newShape: pick([s, shuffled(s), [1, ...s], [s.reduce((a, b) => a * b, 1)]]) }],
    reverse: (s) => [[], some({ axes: axesOf(s) })],
    slice(s) {
      const isWhole = percent(25);
      const starts = s.map((n) => (isWhole ? 0 : int(0, n - 1)));
      const sizes = s.map((n, i) => (isWhole ? n : int(1, n - starts[i])));
      return [[], { starts, sizes, ...(percent(30) && { strides: s.map((n) => int(1, n + int(0, 1))) }) }];
    },
    softmax: (s) => [[], { axis: axisOf(s) }],
    split(s) {
      const axis = axisOf(s);
      return [[], { axis, splits: s[axis] > 1 ? pick([1, s[axis], [1, s[axis] - 1]]) : 1 }];
    },
    tile: (s) => [[], { repetitions: list(s.length, 1, int(1, 2)) }],
    transpose: (s) => [[], some({ permutation: pick([[...s.keys()], shuffled([...s.keys()])]) })],
    triangular: () => [[], some({ upper: false, diagonal: pick([1, -1, 5, 2 ** 31 - 1, -(2 ** 31)]) })],
    where(s) {
      const dataType = pick(DATA_TYPES);
      return [[operand(other(s), { dataType }), operand(broadcastTo(s), { dataType })]];
    },
  };
}
