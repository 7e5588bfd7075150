"""What each operator computes by the WebNN specification, in float64 or exact integers.

Each function takes the operands, then the options under their WebNN names. They share nothing with
`wg-reference` but the rules of `docs/numbers.md`.
"""

import math
import operator
from fractions import Fraction

import numpy as np

from tensors import FLOATS, each, narrow, saturate


def is_integer(x):
    return x.dtype == object


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def erf(x):
    return each(math.erf, x).astype(float)


def extreme(pick):
    """Python's `max` and `min` give a NaN only if it comes first."""
    return lambda a, b: each(lambda p, q: q if q != q else pick(p, q), a, b)


def relu(x):
    return extreme(max)(x, 0).astype(x.dtype)


def div(a, b, *, source, into):
    if source in FLOATS:
        return a / b
    return each(lambda p, q: q and saturate(abs(p) // abs(q) * (1 if (p < 0) == (q < 0) else -1), into), a, b)


def power(a, b):
    if not is_integer(a):
        return a**b
    return each(lambda base, exponent: pow(base, abs(exponent), 1 << 64) * (exponent >= 0 or abs(base) == 1), a, b)


def clamp(x, minValue=-math.inf, maxValue=math.inf):
    return each(lambda value: min(max(value, minValue), maxValue), x)


def softmax(x, axis):
    exponentials = np.exp(x - x.max(axis, keepdims=True))
    return exponentials / exponentials.sum(axis, keepdims=True)


def gemm(a, b, c=0, alpha=1, beta=1, aTranspose=False, bTranspose=False):
    return alpha * ((a.T if aTranspose else a) @ (b.T if bTranspose else b)) + beta * c


def cast(x, *, source, into):
    if source in FLOATS:
        return x if into in FLOATS else each(lambda value: saturate(np.trunc(value).item(), into), x)
    # NumPy's own cast from a 64-bit integer rounds once.
    return x.astype(np.uint64 if source == "u64" else np.int64).astype(np.float32) if into in FLOATS else x


def permute(x, have, want):
    return x.transpose([have.index(letter) for letter in want])


def conv2d(x, weights, padding=(0,) * 4, strides=(1, 1), dilations=(1, 1), groups=1, inputLayout="nchw",
           filterLayout="oihw", bias=None):
    x = np.pad(permute(x, inputLayout, "nchw"), [(0, 0), (0, 0), padding[:2], padding[2:]])
    weights = permute(weights, filterLayout, "oihw")
    spans = [(size - 1) * dilation + 1 for size, dilation in zip(weights.shape[2:], dilations)]
    windows = np.lib.stride_tricks.sliding_window_view(x, spans, (2, 3))
    windows = windows[:, :, :: strides[0], :: strides[1], :: dilations[0], :: dilations[1]]
    parts = zip(np.split(windows, groups, 1), np.split(weights, groups, 0))
    y = np.concatenate([np.einsum("niyxhw,oihw->noyx", *part) for part in parts], 1)
    return permute(y if bias is None else y + bias[:, None, None], "nchw", inputLayout)


def conv_transpose2d(x, weights, padding=(0,) * 4, strides=(1, 1), dilations=(1, 1), outputPadding=(0, 0),
                     outputSizes=None, groups=1, inputLayout="nchw", filterLayout="iohw", bias=None):
    x, weights = permute(x, inputLayout, "nchw"), permute(weights, filterLayout, "iohw")
    full = [(x.shape[2 + i] - 1) * strides[i] + (weights.shape[2 + i] - 1) * dilations[i] + 1 for i in (0, 1)]
    sizes = outputSizes or [full[i] - sum(padding[2 * i : 2 * i + 2]) + outputPadding[i] for i in (0, 1)]
    y = np.zeros([len(x), weights.shape[1] * groups, full[0] + strides[0], full[1] + strides[1]])
    for h, w in np.ndindex(weights.shape[2:]):
        parts = zip(np.split(x, groups, 1), np.split(weights[:, :, h, w], groups, 0))
        spread = np.concatenate([np.einsum("niyx,io->noyx", *part) for part in parts], 1)
        reached = y[:, :, h * dilations[0] :: strides[0], w * dilations[1] :: strides[1]]
        reached[:, :, : x.shape[2], : x.shape[3]] += spread
    y = y[:, :, padding[0] : padding[0] + sizes[0], padding[2] : padding[2] + sizes[1]]
    return permute(y if bias is None else y + bias[:, None, None], "nchw", inputLayout)


def pool(summarize):
    """Padding is never counted, and a window with nothing else gives 0, as in the Web Platform Tests."""

    def pooled(x, windowDimensions=None, padding=(0,) * 4, strides=(1, 1), dilations=(1, 1), layout="nchw",
               outputShapeRounding="floor", outputSizes=None):
        x = permute(x, layout, "nchw")
        taps = []
        for i, size in enumerate(x.shape[2:]):
            span = ((windowDimensions or x.shape[2:])[i] - 1) * dilations[i] + 1
            room = size + sum(padding[2 * i : 2 * i + 2]) - span
            count = outputSizes[i] if outputSizes else getattr(math, outputShapeRounding)(room / strides[i]) + 1
            starts = [index * strides[i] - padding[2 * i] for index in range(count)]
            taps.append([[t for t in range(s, s + span, dilations[i]) if 0 <= t < size] for s in starts])
        y = np.zeros([*x.shape[:2], *map(len, taps)], dtype=x.dtype)
        for row, column in np.ndindex(y.shape[2:]):
            if taps[0][row] and taps[1][column]:
                y[:, :, row, column] = summarize(x[:, :, taps[0][row]][:, :, :, taps[1][column]], (2, 3))
        return permute(y, "nchw", layout)

    return pooled


def norm(x, axes, **keep):
    return np.sqrt(np.sum(x * x, axes, **keep))


def resample2d(x, mode="nearest-neighbor", scales=(1, 1), sizes=None, axes=(2, 3)):
    sizes = sizes or [math.floor(x.shape[axis] * scale) for axis, scale in zip(axes, scales)]
    for axis, size in zip(axes, sizes):
        places = [min(max(Fraction((2 * at + 1) * x.shape[axis] - size, 2 * size), 0), x.shape[axis] - 1) for at in range(size)]
        if mode == "linear":
            shares = along(np.array([place % 1 for place in places], x.dtype), [axis], 4)
            x = x.take(list(map(math.floor, places)), axis) * (1 - shares) + x.take(list(map(math.ceil, places)), axis) * shares
        else:
            x = x.take([math.ceil(place - Fraction(1, 2)) for place in places], axis)
    return x


def along(values, axes, rank):
    """Puts the axes of `values` at these places of a tensor with this rank."""
    padded = np.reshape(values, np.shape(values) + (1,) * (rank - np.ndim(values)))
    return np.moveaxis(padded, range(len(axes)), axes) if np.ndim(values) else padded


def normalize(x, mean, variance, axes, scale=1, bias=0, epsilon=1e-5):
    return (x - mean) / np.sqrt(variance + epsilon) * along(scale, axes, x.ndim) + along(bias, axes, x.ndim)


def batch_normalization(x, mean, variance, axis=1, **rest):
    return normalize(x, along(mean, [axis], x.ndim), along(variance, [axis], x.ndim), [axis], **rest)


def instance_normalization(x, layout="nchw", **rest):
    image = (layout.index("h"), layout.index("w"))
    mean, variance = x.mean(image, keepdims=True), x.var(image, keepdims=True)
    return normalize(x, mean, variance, [layout.index("c")], **rest)


def layer_normalization(x, axes=None, **rest):
    axes = tuple(range(1, x.ndim) if axes is None else axes)
    return normalize(x, x.mean(axes, keepdims=True), x.var(axes, keepdims=True), axes, **rest)


def reduction(reduce):
    def reduced(x, axes=None, keepDimensions=False):
        return reduce(x, tuple(range(x.ndim) if axes is None else axes), keepdims=keepDimensions)

    return reduced


def arg_extreme(pick):
    def first(line):
        return pick((index for index, value in enumerate(line) if value == value), key=line.__getitem__, default=0)

    def found(x, axis, keepDimensions=False, outputDataType=None):
        indices = np.apply_along_axis(first, axis, x)
        return np.expand_dims(indices, axis) if keepDimensions else indices

    return found


def cumulative_sum(x, axis, exclusive=False, reversed=False):
    if reversed:
        return np.flip(cumulative_sum(np.flip(x, axis), axis, exclusive), axis)
    if exclusive:
        x = np.concatenate([np.zeros_like(x.take([0], axis)), x.take(range(x.shape[axis] - 1), axis)], axis)
    return x.cumsum(axis)


def triangular(x, upper=True, diagonal=0):
    above = np.arange(x.shape[-1]) - np.arange(x.shape[-2])[:, None]
    return np.where(above >= diagonal if upper else above <= diagonal, x, 0)


def slice_(x, starts, sizes, strides=None):
    return x[tuple(slice(s, s + n, step) for s, n, step in zip(starts, sizes, strides or [1] * x.ndim))]


def pad(x, beginningPadding, endingPadding, mode="constant", value=0):
    for axis, widths in enumerate(zip(beginningPadding, endingPadding)):
        if mode == "constant":
            borders = [np.full(x.shape[:axis] + (n,) + x.shape[axis + 1 :], value, x.dtype) for n in widths]
            x = np.concatenate([borders[0], x, borders[1]], axis)
        else:
            x = x.take(np.pad(np.arange(x.shape[axis]), widths, mode.removesuffix("ion")), axis)
    return x


def inside(indices, sizes):
    return np.clip(indices.astype(int), -np.array(sizes), np.array(sizes) - 1)


def coordinates(indices, shape):
    return tuple(np.moveaxis(inside(indices, shape[: indices.shape[-1]]), -1, 0))


def scatter_elements(x, indices, updates, axis=0):
    y = x.copy()
    np.put_along_axis(y, inside(indices, x.shape[axis]), updates, axis)
    return y


def scatter_nd(x, indices, updates):
    y = x.copy()
    y[coordinates(indices, x.shape)] = updates[()]
    return y


def blocks(values, shape):
    for axis, size in enumerate(shape):
        values = values.repeat(size // values.shape[axis], axis)
    return values


def quantize(x, scale, zero=None, *, source, into):
    steps = np.nan_to_num(np.rint(narrow(x / blocks(scale, x.shape), source)))
    return each(lambda step, offset: saturate(int(step) + offset, into), steps, 0 if zero is None else blocks(zero, x.shape))


def dequantize(x, scale, zero=None):
    return np.asarray(x if zero is None else x - blocks(zero, x.shape), dtype=float) * blocks(scale, x.shape)


ACTIVATIONS = {"relu": relu, "sigmoid": sigmoid, "tanh": np.tanh}


def gates(values, layout):
    return dict(zip(layout, np.split(values, len(layout), -1)))


def gru_cell(x, weight, recurrent, hidden, hiddenSize, bias=0, recurrentBias=0, resetAfter=True, layout="zrn",
             activations=("sigmoid", "tanh")):
    gate, new = (ACTIVATIONS[name] for name in activations)
    ahead, back = gates(x @ weight.T + bias, layout), gates(hidden @ recurrent.T + recurrentBias, layout)
    update, reset = (gate(ahead[name] + back[name]) for name in "zr")
    carried = reset * back["n"] if resetAfter else gates((reset * hidden) @ recurrent.T + recurrentBias, layout)["n"]
    return [update * hidden + (1 - update) * new(ahead["n"] + carried)]


def lstm_cell(x, weight, recurrent, hidden, cell, hiddenSize, bias=0, recurrentBias=0, peepholeWeight=None,
              layout="iofg", activations=("sigmoid", "tanh", "tanh")):
    gate, new, squash = (ACTIVATIONS[name] for name in activations)
    sums = gates(x @ weight.T + bias + hidden @ recurrent.T + recurrentBias, layout)
    peep = gates(np.zeros(3) if peepholeWeight is None else peepholeWeight * np.tile(cell, 3), "iof")
    into, out, forget = (gate(sums[name] + peep[name]) for name in "iof")
    cell = forget * cell + into * new(sums["g"])
    return [out * squash(cell), cell]


def recurrent(cell, initial_names):
    def unrolled(x, weight, recurrent, steps, hiddenSize, direction="forward", returnSequence=False, **options):
        zeros = np.zeros([len(weight), x.shape[1], hiddenSize])
        states = [options.pop(name, zeros).copy() for name in initial_names]
        sequence = np.zeros([steps, *zeros.shape])
        for way in range(len(weight)):
            own = {key: value[way] if isinstance(value, np.ndarray) else value for key, value in options.items()}
            for step in range(steps)[:: -1 if way == 1 or direction == "backward" else 1]:
                after = cell(x[step], weight[way], recurrent[way], *(s[way] for s in states), hiddenSize, **own)
                for state, value in zip(states, after):
                    state[way] = value
                sequence[step, way] = after[0]
        return states + [sequence] * returnSequence

    return unrolled


def test(holds):
    return lambda *operands: each(lambda *values: int(holds(*values)), *operands)


OPERATORS = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": div, "pow": power,
    "max": extreme(max), "min": extreme(min),
    "equal": test(operator.eq), "notEqual": test(operator.ne),
    "greater": test(operator.gt), "greaterOrEqual": test(operator.ge),
    "lesser": test(operator.lt), "lesserOrEqual": test(operator.le),
    "logicalAnd": test(lambda a, b: bool(a and b)), "logicalOr": test(lambda a, b: bool(a or b)),
    "logicalXor": test(lambda a, b: bool(a) != bool(b)), "logicalNot": test(operator.not_),
    "isNaN": test(math.isnan), "isInfinite": test(math.isinf),
    "abs": abs, "neg": operator.neg, "sign": lambda x: each(lambda value: (value > 0) - (value < 0), x),
    "ceil": np.ceil, "floor": np.floor, "roundEven": np.rint, "round": np.rint,
    "cos": np.cos, "sin": np.sin, "tan": np.tan, "erf": erf, "exp": np.exp, "log": np.log,
    "reciprocal": np.reciprocal, "sqrt": np.sqrt,
    "where": lambda *operands: each(lambda condition, a, b: a if condition else b, *operands),
    "clamp": clamp, "relu": relu, "sigmoid": sigmoid, "tanh": np.tanh, "softmax": softmax,
    "elu": lambda x, alpha=1: np.where(x < 0, alpha * np.expm1(x), x),
    "gelu": lambda x: x / 2 * each(math.erfc, -x / math.sqrt(2)).astype(float),
    "hardSigmoid": lambda x, alpha=0.2, beta=0.5: np.clip(alpha * x + beta, 0, 1),
    "hardSwish": lambda x: x * np.clip(x + 3, 0, 6) / 6,
    "leakyRelu": lambda x, alpha=0.01: np.where(x < 0, alpha * x, x),
    "linear": lambda x, alpha=1, beta=0: alpha * x + beta,
    "prelu": lambda x, slope: each(lambda value, factor: value * factor if value < 0 else value, x, slope),
    "softplus": lambda x: np.logaddexp(x, 0),
    "softsign": lambda x: x / (1 + abs(x)),
    "matmul": operator.matmul, "gemm": gemm, "conv2d": conv2d, "convTranspose2d": conv_transpose2d,
    "averagePool2d": pool(np.mean), "l2Pool2d": pool(norm), "maxPool2d": pool(np.max),
    "globalAveragePool": pool(np.mean), "globalMaxPool": pool(np.max), "resample2d": resample2d,
    "batchNormalization": batch_normalization, "instanceNormalization": instance_normalization,
    "layerNormalization": layer_normalization,
    "reduceL1": reduction(lambda x, axes, **keep: np.sum(np.asarray(abs(x), x.dtype), axes, **keep)),
    "reduceL2": reduction(norm),
    "reduceLogSum": reduction(lambda x, axes, **keep: np.log(np.sum(x, axes, **keep))),
    "reduceLogSumExp": reduction(np.logaddexp.reduce),
    "reduceMax": reduction(np.max), "reduceMin": reduction(np.min), "reduceMean": reduction(np.mean),
    "reduceProduct": reduction(np.prod), "reduceSum": reduction(np.sum),
    "reduceSumSquare": reduction(lambda x, axes, **keep: np.sum(np.asarray(x * x, x.dtype), axes, **keep)),
    "argMax": arg_extreme(max), "argMin": arg_extreme(min), "cumulativeSum": cumulative_sum,
    "reshape": lambda x, newShape: x.reshape(newShape),
    "squeeze": lambda x, axes=None: x.squeeze(tuple(axes) if axes else None),
    "unsqueeze": lambda x, axes: np.expand_dims(x, tuple(axes)),
    "transpose": lambda x, permutation=None: x.transpose(permutation),
    "expand": lambda x, newShape: np.broadcast_to(x, newShape),
    "tile": lambda x, repetitions: np.tile(x, repetitions),
    "reverse": lambda x, axes=None: np.flip(x, None if axes is None else tuple(axes)),
    "triangular": triangular,
    "concat": lambda *parts, axis: np.concatenate(parts, axis),
    "split": lambda x, splits, axis=0: np.split(x, splits if isinstance(splits, int) else np.cumsum(splits)[:-1], axis),
    "slice": slice_, "pad": pad,
    "gather": lambda x, indices, axis=0: x.take(inside(indices, x.shape[axis]), axis),
    "gatherElements": lambda x, indices, axis=0: np.take_along_axis(x, inside(indices, x.shape[axis]), axis),
    "gatherND": lambda x, indices: x[coordinates(indices, x.shape)],
    "scatterElements": scatter_elements, "scatterND": scatter_nd,
    "quantizeLinear": quantize, "dequantizeLinear": dequantize,
    "gruCell": gru_cell, "lstmCell": lstm_cell,
    "gru": recurrent(gru_cell, ["initialHiddenState"]),
    "lstm": recurrent(lstm_cell, ["initialHiddenState", "initialCellState"]),
    "identity": lambda x: x, "cast": cast, "shape": lambda x: np.array(x.shape),
}
