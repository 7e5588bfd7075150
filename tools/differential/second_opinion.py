"""Computes again, in NumPy, each call that a line of JSON describes, and compares the results. See README.md."""

import json
import sys
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reference import OPERATORS
from tensors import FLOATS, from_bytes, narrow, saturate

# The specification casts these to the type of the operands.
CAST: dict[str, dict[str, float | str]] = {
    "elu": {"alpha": 1},
    "leakyRelu": {"alpha": 0.01},
    "hardSigmoid": {"alpha": 0.2, "beta": 0.5},
    "linear": {"alpha": 1, "beta": 0},
    "gemm": {"alpha": 1, "beta": 1},
    "batchNormalization": {"epsilon": 1e-5},
    "instanceNormalization": {"epsilon": 1e-5},
    "layerNormalization": {"epsilon": 1e-5},
    "clamp": {"minValue": "-inf", "maxValue": "inf"},
    "pad": {"value": 0},
}
# One step between neighbouring values as a share of either, and the smallest step.
STEP = {"f32": (2**-23, 2**-149), "f16": (2**-10, 2**-24)}
# What sums in another order can leave of terms that cancel, as a share of the largest operand's square.
CANCELLED = 1e-14
SUMMING = ("conv", "gemm", "matmul", "gru", "lstm", "Normalization", "Sum", "Mean", "verage", "resample")


def array(tensor: dict[str, Any]) -> NDArray[Any]:
    elements: NDArray[Any] = from_bytes(tensor["bytes"], tensor["dtype"], tensor["shape"])
    return elements


def compute(call: dict[str, Any]) -> list[NDArray[Any]]:
    op, values = call["op"], call["values"]
    source, dtype = values[call["operands"][0]]["dtype"], values[call["results"][0]]["dtype"]
    options = {key: value for key, value in call["options"].items() if value is not None and key != "label"}
    options |= {key: array(values[value["operand"]]) for key, value in options.items() if isinstance(value, dict)}
    for key, default in CAST.get(op, {}).items():
        number = options.get(key, default)
        number = float(number) if isinstance(number, str) else number
        options[key] = narrow(number, dtype).item() if dtype in FLOATS else saturate(number, dtype)
    if op in ("cast", "div", "quantizeLinear"):
        options = {"source": source, "into": dtype}
    results = OPERATORS[op](*(array(values[index]) for index in call["operands"]), **options)
    kind = float if dtype in FLOATS else object
    return [narrow(np.asarray(each, kind), dtype) for each in (results if isinstance(results, list) else [results])]


def agrees(call: dict[str, Any], ours: NDArray[Any], tensor: dict[str, Any]) -> bool:
    theirs = array(tensor)
    if ours.shape != theirs.shape or tensor["dtype"] not in FLOATS:
        return bool(np.array_equal(ours, theirs))
    share, allowed = STEP[tensor["dtype"]]
    if any(word in call["op"] for word in SUMMING):
        x = array(call["values"][call["operands"][0]])
        allowed += CANCELLED * np.max(x * x, where=np.isfinite(x), initial=1)
    return bool(np.allclose(ours, theirs, rtol=share, atol=allowed, equal_nan=True))


def main() -> None:
    calls, differing = Counter[str](), Counter[str]()
    for line in sys.stdin:
        call = json.loads(line)
        calls[call["op"]] += 1
        for ours, index in zip(compute(call), call["results"], strict=True):
            if not agrees(call, ours, call["values"][index]):
                differing[call["op"]] += 1
                print(f"seed {call['seed']}: {call['op']} with {call['options']}")
                for operand in call["operands"]:
                    print(f"  of {array(call['values'][operand]).tolist()}")
                print(f"  gives {ours.tolist()} in NumPy\n  and {array(call['values'][index]).tolist()} in Rust")
    print(f"{calls.total()} calls of {len(calls)} operators; results that differ: {dict(differing)}")
    if differing or calls.keys() != OPERATORS.keys():
        sys.exit("The two references must agree, on every operator.")


if __name__ == "__main__":
    main()
