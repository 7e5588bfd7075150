"""A graph that is being drawn. Every value has its elements, so a draw can see what it is building on."""

import json
import math
from dataclasses import dataclass

import numpy as np

from reference import OPERATORS
from tensors import FLOATS, Unfit, bounds, each, fits, long_name, magnitude, narrow, to_bytes

MOST_ELEMENTS = 2000
# A few steps between neighbouring values, as a share of a tensor's magnitude.
ROUNDING_NOISE = {"f32": 2**-21, "f16": 2**-10}


@dataclass(eq=False)
class Value:
    name: str
    dtype: str
    array: np.ndarray

    @property
    def shape(self):
        return list(self.array.shape)

    @property
    def rank(self):
        return self.array.ndim


@dataclass
class Node:
    op: str
    operands: list
    options: dict
    dtype: str
    results: list
    label: str = None

    def compute(self, array_of):
        """The results before they are rounded to their type."""
        options = {key: array_of(v) if isinstance(v, Value) else v for key, v in self.options.items()}
        if self.op == "quantizeLinear":
            options["into"] = self.dtype
        results = OPERATORS[self.op](*map(array_of, self.operands), **options)
        kind = float if self.dtype in FLOATS else object
        return [np.asarray(result, kind) for result in (results if isinstance(results, list) else [results])]

    def text(self):
        operands = ", ".join(map(literal, self.operands))
        options = {**self.options, "label": self.label}
        arguments = [f"[{operands}]" if self.op == "concat" else operands]
        arguments += [f"{key}={literal(value)}" for key, value in options.items() if value is not None]
        results = literal(self.results if len(self.results) > 1 else self.results[0])
        return f"{results} = {self.op}({', '.join(arguments)});"


def literal(value):
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, Value):
        return value.name
    return repr(value) if isinstance(value, float) else json.dumps(value)


class Graph:
    def __init__(self, random):
        self.random = random
        self.inputs, self.consts, self.nodes, self.outputs = [], [], [], {}
        # Every input's axis of this size is dynamic.
        self.dynamic_size = None
        self.may_be_dynamic = True

    def chance(self, probability):
        return self.random.random() < probability

    def shape(self, ranks=range(6), most=4):
        return [self.random.randint(1, most) for _ in range(self.random.choice(ranks))]

    def elements(self, dtype, shape, within=None):
        """Some floats overflow `exp`, or f16 when squared. Some integers are past what f32 or f64 holds."""
        if dtype in FLOATS:
            reach = self.random.choice([3, 3, 3, 30, 1000])
            draws = [self.random.uniform(*(within or (-reach, reach))) for _ in range(math.prod(shape))]
        else:
            least, most = bounds(dtype)
            reach = self.random.choice([9, 9, 100, 1 << 18, 1 << 27, 1 << 33, 1 << 57, 1 << 64])
            low, high = within or (-reach, reach)
            draws = [self.random.randint(max(low, least), min(high, most)) for _ in range(math.prod(shape))]
        return narrow(np.array(draws, dtype=object).reshape(shape), dtype)

    def leaf(self, dtype, array):
        kind, letter = (self.consts, "k") if self.inputs and self.chance(0.5) else (self.inputs, "x")
        kind.append(Value(f"{letter}{len(kind)}", dtype, array))
        return kind[-1]

    def fresh(self, dtype, shape, within=None):
        """A new leaf, or now and then an earlier value that fits, so that one value has two readers."""
        earlier = self.inputs + self.consts + [result for node in self.nodes for result in node.results]
        fitting = [value for value in earlier if (value.dtype, value.shape) == (dtype, list(shape))]
        if fitting and not within and self.chance(0.3):
            return self.random.choice(fitting)
        return self.leaf(dtype, self.elements(dtype, shape, within))

    def operand(self, dtypes, ranks=range(6), within=None, most=4):
        """A result of the last node, so that nodes form a chain. The first node gets a new input."""
        if not self.nodes:
            return self.fresh(self.random.choice(dtypes + ["f32"] * ("f32" in dtypes)), self.shape(ranks, most), within)
        value = self.random.choice(self.nodes[-1].results)
        if value.dtype not in dtypes or value.rank not in ranks:
            raise Unfit
        return value

    def add(self, op, operands, dtype=None, **options):
        """Adds a node, whose results have the first operand's type unless `dtype` is given."""
        given = {key: value for key, value in options.items() if value is not None}
        node = Node(op, operands, given, dtype or operands[0].dtype, [])
        for exact in node.compute(lambda value: value.array):
            if node.dtype not in FLOATS and not all(abs(element) < math.inf for element in exact.flat):
                raise Unfit
            array = narrow(exact, node.dtype)
            if array.size > MOST_ELEMENTS or not fits(array, node.dtype):
                raise Unfit
            node.results.append(Value(f"v{len(self.nodes)}_{len(node.results)}", node.dtype, array))
        self.nodes.append(node)

    def disturbed(self, noise):
        """The outputs when each rounding goes another way, as it may on another engine."""
        arrays = {leaf: leaf.array for leaf in self.inputs + self.consts}
        for node in self.nodes:
            for result, exact in zip(node.results, node.compute(arrays.get)):
                if node.dtype in FLOATS:
                    error = noise.uniform(-1, 1, exact.shape) * ROUNDING_NOISE[node.dtype] * magnitude(exact)
                    arrays[result] = np.where(narrow(exact, node.dtype) == exact, exact, exact + error)
                else:
                    arrays[result] = each(noise.choice([math.floor, math.ceil]), exact)
        return {name: arrays[value] for name, value in self.outputs.items()}

    def text(self):
        def declared(value, dynamic_size=None):
            sizes = (f'dyn("n", {size + 3})' if size == dynamic_size else str(size) for size in value.shape)
            return f"{value.name}: {value.dtype}[{', '.join(sizes)}]"

        blocks = {
            "inputs": [f"{declared(value, self.dynamic_size)};" for value in self.inputs],
            "consts": [f"{declared(value)} {initializer(value)};" for value in self.consts],
            "nodes": [node.text() for node in self.nodes],
            "outputs": [f"{json.dumps(name)} = {value.name};" for name, value in self.outputs.items()],
        }
        lines = (f"  {name} {{ {' '.join(items)} }}\n" for name, items in blocks.items() if items)
        return f'webnn_graph "drawn" v2 {{\n{"".join(lines)}}}'

    def feed(self):
        return {v.name: {"dtype": long_name(v.dtype), "shape": v.shape, "bytes": to_bytes(v.array, v.dtype)} for v in self.inputs}


def initializer(constant):
    elements = constant.array.flatten().tolist()
    return f"@scalar({literal(elements[0])})" if len(set(elements)) == 1 else f"@values({literal(elements)})"
