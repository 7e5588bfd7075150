"""Draws valid chains of nodes, over every operator, option and data type."""

import math
from random import Random

import numpy as np

from graph import Graph
from reference import OPERATORS
from tensors import ANY, FLOATS, INDICES, NUMERIC, QUANTIZED, SIGNED, SUMMABLE, Unfit, bounds, narrow

DRAWS = {}


def draws(names, *arguments):
    def register(draw):
        DRAWS.update({op: lambda g, op=op: draw(g, op, *arguments) for op in names.split()})
        return draw

    return register


def maybe(g, value):
    return value if g.chance(0.5) else None


def word(g, *choices):
    return g.random.choice([None, *choices])


def flag(g):
    return word(g, True, False)


def real(g):
    return maybe(g, g.random.randint(-16, 16) / 8)


def integers(g, count, least, most):
    return [g.random.randint(least, most) for _ in range(count)]


def some_axes(g, rank):
    return g.random.sample(range(rank), g.random.randint(0, rank))


def optional(g, dtype, shape, within=None):
    return g.fresh(dtype, shape, within) if g.chance(0.5) else None


def narrower(g, shape):
    """A shape that broadcasts to this one."""
    return [1 if g.chance(0.3) else size for size in shape[g.random.choice([0, g.random.randint(0, len(shape))]) :]]


def partner(g, shape):
    """A shape that broadcasts with this one, either way."""
    if g.chance(0.7):
        return narrower(g, shape)
    return g.shape(range(2)) + [g.random.randint(1, 3) if size == 1 else size for size in shape]


@draws("add sub mul div max min pow", NUMERIC, None)
@draws("prelu", SIGNED, None)
@draws("equal notEqual greater greaterOrEqual lesser lesserOrEqual", NUMERIC, "u8")
@draws("logicalAnd logicalOr logicalXor", ["u8"], "u8")
def binary(g, op, dtypes, result):
    a = g.operand(dtypes)
    if op == "pow":
        return g.add(op, [a, g.leaf(a.dtype, narrow(np.rint(g.elements("f32", partner(g, a.shape), (0, 3))), a.dtype))])
    if result and g.chance(0.5) and not (g.nodes and a.dtype in FLOATS):
        # Random numbers are seldom equal, or neighbours. A computed float is too uncertain for that.
        near = narrow(a.array + g.elements("u8", a.shape, (0, 1)), a.dtype)
        return g.add(op, [a, g.leaf(a.dtype, near if a.dtype in FLOATS else clamped(near, a.dtype))], result)
    shape = partner(g, a.shape)
    b = g.leaf(a.dtype, g.elements(a.dtype, shape)) if result else g.fresh(a.dtype, shape)
    g.add(op, g.random.sample([a, b], 2), result)


def clamped(array, dtype):
    return OPERATORS["clamp"](array, *bounds(dtype))


@draws("abs neg sign relu", SIGNED, None)
@draws("ceil floor roundEven round cos sin tan erf exp reciprocal", FLOATS, None)
@draws("gelu hardSwish sigmoid softplus softsign tanh", FLOATS, None)
@draws("log sqrt", FLOATS, (0.01, 9))
@draws("logicalNot", ["u8"], (0, 2))
@draws("identity", ANY, None)
def unary(g, op, dtypes, within):
    g.add(op, [g.operand(dtypes, within=within)])


@draws("isNaN isInfinite")
def special(g, op):
    x = g.operand(FLOATS)
    if not g.nodes:
        x.array.flat = [g.random.choice([element, math.nan, math.inf, -math.inf]) for element in x.array.flat]
    g.add(op, [x], "u8")


@draws("elu leakyRelu", ["alpha"])
@draws("hardSigmoid linear", ["alpha", "beta"])
def tuned(g, op, names):
    g.add(op, [g.operand(FLOATS)], **{name: real(g) for name in names})


@draws("where")
def where(g, op):
    x = g.operand(ANY)
    condition = g.fresh("u8", partner(g, x.shape), (0, 2))
    g.add(op, [condition, *g.random.sample([x, g.fresh(x.dtype, narrower(g, x.shape))], 2)], x.dtype)


@draws("clamp")
def clamp(g, op):
    x = g.operand(NUMERIC)
    least, most = sorted(g.elements(x.dtype, [2]).tolist())
    g.add(op, [x], minValue=maybe(g, least), maxValue=maybe(g, most))


@draws("softmax", FLOATS, [])
@draws("cumulativeSum", SUMMABLE, ["exclusive", "reversed"])
def along_an_axis(g, op, dtypes, flags):
    x = g.operand(dtypes, range(1, 6))
    g.add(op, [x], axis=g.random.randrange(x.rank), **{name: flag(g) for name in flags})


@draws("argMax argMin")
def arg_extreme(g, op):
    x, wide = g.operand(NUMERIC, range(1, 6)), word(g, "int32", "int64")
    dtype = "i64" if wide == "int64" else "i32"
    g.add(op, [x], dtype, axis=g.random.randrange(x.rank), keepDimensions=flag(g), outputDataType=wide)


@draws("reduceL1 reduceProduct reduceSum reduceSumSquare", SUMMABLE, None)
@draws("reduceMax reduceMin", NUMERIC, None)
@draws("reduceL2 reduceLogSumExp reduceMean", FLOATS, None)
@draws("reduceLogSum", FLOATS, (0.01, 9))
def reduce(g, op, dtypes, within):
    x = g.operand(dtypes, within=within)
    axes = some_axes(g, x.rank) if g.chance(0.8) else None
    # Whether a partial product overflows depends on the order.
    if op == "reduceProduct" and x.dtype in FLOATS and (OPERATORS[op](np.maximum(abs(x.array), 1), axes) > 1e38).any():
        raise Unfit
    g.add(op, [x], axes=axes, keepDimensions=flag(g))


@draws("matmul")
def matmul(g, op):
    a = g.operand(FLOATS, range(2, 6))
    g.add(op, [a, g.fresh(a.dtype, partner(g, a.shape[:-2]) + a.shape[-1:] + g.shape([1]))])


@draws("gemm")
def gemm(g, op):
    a, flip_a, flip_b, columns = g.operand(FLOATS, [2]), flag(g), flag(g), g.random.randint(1, 4)
    rows, inner = a.shape[:: -1 if flip_a else 1]
    b = g.fresh(a.dtype, [inner, columns][:: -1 if flip_b else 1])
    c = optional(g, a.dtype, narrower(g, [rows, columns]))
    g.add(op, [a, b], c=c, alpha=real(g), beta=real(g), aTranspose=flip_a, bTranspose=flip_b)


def image(g, dtypes):
    """An operand, the layout to write, and the size of each letter of that layout."""
    x, layout = g.operand(dtypes, [4], most=6), word(g, "nchw", "nhwc")
    return x, layout, dict(zip(layout or "nchw", x.shape))


def sliding(g):
    options = {"padding": integers(g, 4, 0, 2), "strides": integers(g, 2, 1, 3), "dilations": integers(g, 2, 1, 2)}
    return {name: value for name, value in options.items() if g.chance(0.5)}


@draws("conv2d", ["oihw", "hwio", "ohwi", "ihwo"])
@draws("convTranspose2d", ["iohw", "hwoi", "ohwi"])
def convolution(g, op, layouts):
    (x, layout, sizes), options, filter_layout = image(g, FLOATS), sliding(g), word(g, *layouts)
    groups = g.random.choice([1] + [count for count in range(1, sizes["c"] + 1) if sizes["c"] % count == 0])
    each, height, width = integers(g, 3, 1, 3)
    if op == "conv2d":
        taps = {"o": each * groups, "i": sizes["c"] // groups, "h": height, "w": width}
    else:
        taps = {"o": each, "i": sizes["c"], "h": height, "w": width}
        strides, dilations = options.get("strides", [1, 1]), options.get("dilations", [1, 1])
        extra, padding = [g.random.randrange(stride) for stride in strides], options.get("padding", [0] * 4)
        full = [(sizes[a] - 1) * strides[i] + (taps[a] - 1) * dilations[i] + 1 for i, a in enumerate("hw")]
        wanted = [full[i] - sum(padding[2 * i : 2 * i + 2]) + extra[i] for i in (0, 1)]
        options |= g.random.choice([{}, {"outputPadding": extra}, {"outputSizes": wanted}])
    weights = g.fresh(x.dtype, [taps[letter] for letter in filter_layout or layouts[0]], (-1, 1))
    options |= {"bias": optional(g, x.dtype, [each * groups]), "groups": groups if groups > 1 else None}
    g.add(op, [x, weights], inputLayout=layout, filterLayout=filter_layout, **options)


@draws("averagePool2d l2Pool2d", FLOATS)
@draws("maxPool2d", NUMERIC)
def pool(g, op, dtypes):
    x, layout, _ = image(g, dtypes)
    options = sliding(g) | {"layout": layout or "nchw", "outputShapeRounding": g.random.choice(["floor", "ceil"])}
    if g.chance(0.85):
        options["windowDimensions"] = integers(g, 2, 1, 4)
    if g.chance(0.2):
        sizes = dict(zip(options["layout"], OPERATORS[op](x.array, **options).shape))
        options |= {"outputSizes": [sizes["h"], sizes["w"]], "outputShapeRounding": word(g, "floor", "ceil")}
    g.add(op, [x], **options | {"layout": layout})


@draws("globalAveragePool", FLOATS)
@draws("globalMaxPool", NUMERIC)
def global_pool(g, op, dtypes):
    x, layout, _ = image(g, dtypes)
    g.add(op, [x], layout=layout)


@draws("resample2d")
def resample(g, op):
    x, scales = g.operand(FLOATS + ["i8", "u8"], [4]), g.random.choices([0.5, 0.75, 1, 1.5, 2, 2, 3], k=2)
    target = g.random.choice([{"scales": scales}, {"sizes": integers(g, 2, 1, 7)}])
    axes = word(g, [2, 3], [1, 2], g.random.sample(range(4), 2))
    g.add(op, [x], mode=word(g, "nearest-neighbor", "linear"), axes=axes, **target)


def affine(g, x, shape):
    return {"scale": optional(g, x.dtype, shape), "bias": optional(g, x.dtype, shape), "epsilon": word(g, 1e-3, 0.25)}


@draws("batchNormalization")
def batch_normalization(g, op):
    x = g.operand(FLOATS, range(1, 6))
    axis = g.random.randrange(x.rank)
    shape = [x.shape[axis]]
    operands = [x, g.fresh(x.dtype, shape), g.fresh(x.dtype, shape, (0.1, 4))]
    g.add(op, operands, axis=maybe(g, 1) if axis == 1 else axis, **affine(g, x, shape))


@draws("instanceNormalization")
def instance_normalization(g, op):
    x, layout, sizes = image(g, FLOATS)
    g.add(op, [x], layout=layout, **affine(g, x, [sizes["c"]]))


@draws("layerNormalization")
def layer_normalization(g, op):
    x = g.operand(FLOATS)
    axes = maybe(g, some_axes(g, x.rank))
    g.add(op, [x], axes=axes, **affine(g, x, x.shape[1:] if axes is None else [x.shape[axis] for axis in axes]))


@draws("reshape squeeze unsqueeze transpose expand tile reverse")
def rearrange(g, op):
    x, added = g.operand(ANY), g.random.randint(0, 2)
    ones, cut = [axis for axis, size in enumerate(x.shape) if size == 1], g.random.randint(0, x.rank)
    options = {
        "reshape": {"newShape": g.random.sample(x.shape[:cut], cut) + [math.prod(x.shape[cut:])] * (cut < x.rank)},
        "squeeze": {"axes": maybe(g, g.random.sample(ones, min(added, len(ones))))},
        "unsqueeze": {"axes": g.random.sample(range(x.rank + added), added)},
        "transpose": {"permutation": maybe(g, g.random.sample(range(x.rank), x.rank))},
        "expand": {"newShape": g.shape(range(2)) + [added + 1 if size == 1 else size for size in x.shape]},
        "tile": {"repetitions": integers(g, x.rank, 1, 2)},
        "reverse": {"axes": maybe(g, some_axes(g, x.rank))},
    }
    g.add(op, [x], **options[op])


@draws("triangular")
def triangular(g, op):
    g.add(op, [g.operand(ANY, range(2, 6))], upper=flag(g), diagonal=maybe(g, g.random.randint(-4, 4)))


def resized(shape, axis, size):
    return shape[:axis] + [size] + shape[axis + 1 :]


@draws("concat")
def concat(g, op):
    x = g.operand(ANY, range(1, 6))
    axis = g.random.randrange(x.rank)
    g.add(op, [x, *(g.fresh(x.dtype, resized(x.shape, axis, size)) for size in g.shape(range(3)))], axis=axis)


@draws("split")
def split(g, op):
    x = g.operand(ANY, range(1, 6))
    axis = g.random.randrange(x.rank)
    size = x.shape[axis]
    cuts = sorted(g.random.sample(range(1, size), min(size - 1, g.random.randint(0, 2))))
    count = g.random.choice([count for count in range(1, 5) if size % count == 0])
    g.add(op, [x], splits=g.random.choice([count, np.diff([0, *cuts, size]).tolist()]), axis=axis or maybe(g, 0))


@draws("slice")
def slice_(g, op):
    x = g.operand(ANY, most=6)
    starts = [g.random.randrange(size) for size in x.shape]
    sizes = [g.random.randint(1, size - start) for size, start in zip(x.shape, starts)]
    g.add(op, [x], starts=starts, sizes=sizes, strides=maybe(g, integers(g, x.rank, 1, 3)))


@draws("pad")
def pad(g, op):
    x, mode = g.operand(ANY, range(5)), word(g, "constant", "edge", "reflection")
    widest = [min(size - 1, 2) if mode == "reflection" else 2 for size in x.shape]
    before, after = ([g.random.randint(0, most) for most in widest] for _ in range(2))
    value = maybe(g, g.elements(x.dtype, []).item())
    g.add(op, [x], beginningPadding=before, endingPadding=after, mode=mode, value=value)


def indices(g, places, sizes):
    """A leaf with these places. Some count from the end, and in an input the last place may be overshot."""
    dtype = g.random.choice(INDICES)
    from_end = g.elements("u8", places.shape, (0, int(dtype != "u32" and g.chance(0.3))))
    leaf = g.leaf(dtype, narrow(places - from_end * np.array(sizes), dtype))
    if leaf in g.inputs and g.chance(0.3):
        leaf.array, g.may_be_dynamic = narrow(leaf.array + 5 * (leaf.array == np.array(sizes) - 1), dtype), False
    return leaf


@draws("gather")
def gather(g, op):
    x = g.operand(ANY, range(1, 5))
    axis = g.random.randrange(x.rank)
    places = g.elements("i64", g.shape(range(3)), (0, x.shape[axis] - 1))
    g.add(op, [x, indices(g, places, x.shape[axis])], axis=axis or maybe(g, 0))


@draws("gatherElements scatterElements")
def by_elements(g, op):
    x = g.operand(ANY, range(1, 5))
    axis = g.random.randrange(x.rank)
    # A scatter to one place twice has no one result.
    order = g.elements("f32", x.shape).argsort(axis)
    places = order.take(range(g.random.randint(1, x.shape[axis])), axis)
    updates = [g.fresh(x.dtype, places.shape)] if op == "scatterElements" else []
    g.add(op, [x, indices(g, places, x.shape[axis]), *updates], axis=axis or maybe(g, 0))


@draws("gatherND scatterND")
def by_coordinates(g, op):
    x, batch = g.operand(ANY, range(1, 5)), g.shape(range(3), most=2)
    depth = g.random.randint(1, x.rank)
    everywhere = list(np.ndindex(*x.shape[:depth]))
    if math.prod(batch) > len(everywhere):
        raise Unfit
    places = np.array(g.random.sample(everywhere, math.prod(batch))).reshape(batch + [depth])
    updates = [g.fresh(x.dtype, batch + x.shape[depth:])] if op == "scatterND" else []
    g.add(op, [x, indices(g, places, x.shape[:depth]), *updates])


@draws("quantizeLinear dequantizeLinear")
def quantization(g, op):
    x = g.operand(FLOATS if op == "quantizeLinear" else QUANTIZED)
    blocks = [g.random.choice([count for count in (1, 1, 2, size) if size % count == 0]) for size in x.shape]
    real_type, stored = (x.dtype, g.random.choice(QUANTIZED)) if x.dtype in FLOATS else (g.random.choice(FLOATS), x.dtype)
    operands = [x, g.fresh(real_type, blocks, (0.01, 1))]
    if g.chance(0.85):
        operands.append(g.fresh(stored, blocks, (-100, 100)))
    g.add(op, operands, real_type if op == "dequantizeLinear" else stored if len(operands) == 3 else "u8")


@draws("gru gruCell", ["zrn", "rzn"], ["initialHiddenState"])
@draws("lstm lstmCell", ["iofg", "ifgo"], ["initialHiddenState", "initialCellState"])
def recurrent(g, op, layouts, states):
    is_cell = op.endswith("Cell")
    x, hidden, direction = g.operand(FLOATS, [3 - is_cell]), g.random.randint(1, 3), word(g, "forward", "backward", "both")
    ways, rows = [] if is_cell else [1 + (direction == "both")], len(layouts[0]) * hidden
    operands = [x] + [g.fresh(x.dtype, ways + [rows, size], (-1, 1)) for size in (x.shape[-1], hidden)]
    options = {name: optional(g, x.dtype, ways + [rows], (-1, 1)) for name in ("bias", "recurrentBias")}
    if op.startswith("gru"):
        options["resetAfter"] = flag(g)
    else:
        options["peepholeWeight"] = optional(g, x.dtype, ways + [3 * hidden], (-1, 1))
    state_shape = ways + [x.shape[-2], hidden]
    if is_cell:
        operands += [g.fresh(x.dtype, state_shape, (-1, 1)) for _ in states]
    else:
        options |= {name: optional(g, x.dtype, state_shape, (-1, 1)) for name in states}
        options |= {"steps": x.shape[0], "direction": direction, "returnSequence": flag(g)}
    activations = maybe(g, g.random.choices(["relu", "sigmoid", "tanh"], k=len(states) + 1))
    g.add(op, operands, hiddenSize=hidden, layout=word(g, *layouts), activations=activations, **options)


@draws("cast")
def cast(g, op):
    to = g.random.choice(ANY)
    g.add(op, [g.operand(ANY)], to, to=to)


@draws("shape")
def shape(g, op):
    g.add(op, [g.operand(ANY, range(1, 6))], "i64")


def name_the_outputs(g):
    """Every result that no node reads, and now and then one of the ways to name things that trip engines up."""
    read = [operand for node in g.nodes for operand in node.operands]
    results = [result for node in g.nodes for result in node.results]
    g.outputs = {f"y{index}": result for index, result in enumerate(r for r in results if r not in read)}
    first, oddity = g.outputs["y0"], g.random.randrange(40)
    if oddity == 0:
        g.outputs["again"] = g.random.choice(results + g.inputs + g.consts)
    elif oddity == 1:
        g.outputs[g.random.choice(results + g.inputs + g.consts).name] = g.outputs.pop("y0")
    elif oddity == 2:
        for node in g.nodes:
            node.label = "same"
    elif oddity == 3:
        g.nodes[0].label = g.random.choice([None, "layer"])
        stem = g.nodes[0].label or f"{g.nodes[0].op}_0"
        first.name = f"{stem}_{g.random.choice(['shape', 'axes', 'out', 'out_0', 'pads', 'min', 'bool_output'])}"
        g.outputs[first.name] = g.outputs.pop("y0")
    elif oddity == 4:
        g.random.choice(results + g.consts).name = '""'
    elif oddity == 5:
        g.outputs[g.random.choice(["lstmOutput2", "state1"])] = g.outputs.pop("y0")
    elif oddity == 6:
        g.fresh("f32", g.shape())


def draw_graph(seed, first, most_nodes):
    """The graph of this seed that starts with the operator `first`."""
    random = Random(seed)
    g, length = Graph(random), random.randint(1, most_nodes)
    # No draw takes an operand of a higher rank.
    while len(g.nodes) < length and all(node.results[0].rank < 6 for node in g.nodes):
        inputs, consts = len(g.inputs), len(g.consts)
        try:
            DRAWS[random.choice(sorted(DRAWS)) if g.nodes else first](g)
        except Unfit:
            del g.inputs[inputs:], g.consts[consts:]
    name_the_outputs(g)
    if g.may_be_dynamic and g.inputs[0].rank and g.chance(0.15):
        g.dynamic_size = random.choice(g.inputs[0].shape)
    return g
