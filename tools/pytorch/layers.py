#!/usr/bin/env python3
"""Writes seeded calls of `std::nn`, each with a test that has PyTorch's numbers, as JSON Lines."""

import argparse
import json
import math
import random
from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor

Shape = list[int]
Result = tuple[str, Tensor]


class Case:
    """The tensors of one call, as it is drawn."""

    def __init__(self, dice: random.Random, dtype: str) -> None:
        self.dice, self.dtype = dice, dtype
        self.inputs: dict[str, tuple[str, Tensor]] = {}
        self.weights: dict[str, Tensor] = {}

    def numbers(self, shape: Shape, low: float = -2, high: float = 2) -> Tensor:
        """Sixteenths, which every float type has exactly."""
        drawn = [self.dice.randint(int(low * 16), int(high * 16)) / 16 for _ in range(math.prod(shape))]
        return torch.tensor(drawn, dtype=torch.float64).reshape(shape)

    def given(self, name: str, value: Tensor, dtype: str = "i32") -> Tensor:
        self.inputs[name] = (dtype, value)
        return value

    def input(self, shape: Shape, name: str = "x", scale: int = 1) -> Tensor:
        return self.given(name, self.numbers(shape) * scale, self.dtype)

    def weight(self, shape: Shape, part: str = "weight", low: float = -1) -> Tensor:
        self.weights[f"m.{part}"] = self.numbers(shape, low, 1)
        return self.weights[f"m.{part}"]

    def bias(self, size: int) -> tuple[Tensor | None, str]:
        return (self.weight([size], "bias"), "true") if self.dice.random() < 0.6 else (None, "false")

    def shape(self, least: int = 1, most: int = 5, smallest: int = 1) -> Shape:
        return [self.dice.randint(smallest, 3) for _ in range(self.dice.randint(least, most))]

    def axis(self, rank: int) -> int:
        return self.dice.randrange(-rank, rank)

    def pair(self, least: int, most: int) -> Shape:
        return [self.dice.randint(least, most) for _ in range(2)]


def shapes(case: Case, name: str) -> Result:
    x = case.input(case.shape())
    rank, a, b = x.dim(), case.axis(x.dim()), case.axis(x.dim())
    start, end = sorted([a % rank, b % rank])
    order = case.dice.sample(range(-rank, 0), rank)
    wider = [2] * (rank < 5) + [3 if size == 1 else -1 for size in x.shape]
    calls: dict[str, Callable[[], Result]] = {
        "view": lambda: (f"(x, [{x.shape[a]}, -1])", x.reshape(x.shape[a], -1)),
        "flatten": lambda: (f"(x, {start}, {end - rank})", x.flatten(start, end)),
        "squeeze": lambda: (f"(nn::unsqueeze(x * 2, {a}), {a})", x * 2),
        "unsqueeze": lambda: (f"(x, {a})", x.unsqueeze(a)),
        "expand": lambda: (f"(x, {wider})", x.expand(wider)),
        "transpose": lambda: (f"(x, {a}, {b})", x.transpose(a, b)),
        "permute": lambda: (f"(x, {order})", x.permute(order)),
        "cat": lambda: (f"([x, -x], {a})", torch.cat([x, -x], a)),
        "stack": lambda: (f"([x, -x], {a})", torch.stack([x, -x], a)),
        "chunk": lambda: (f"(x, {x.shape[a]}, {a})[-1]", x.chunk(x.shape[a], a)[-1]),
        "repeat_interleave": lambda: (f"(x, 2, {a})", x.repeat_interleave(2, a)),
        "to": lambda: ("(x, i32)", x.trunc()),
        "arange": lambda: (f"(x.shape[-1], {case.dtype}) + x", torch.arange(x.shape[-1]) + x),
    }
    return calls[name]()


def reductions(case: Case, name: str) -> Result:
    x = case.input(case.shape(smallest=2), scale=case.dice.choice([1, 256]))
    axis, keep = case.axis(x.dim()), case.dice.random() < 0.5
    if name == "argmax":
        ranks = case.dice.sample(range(x.numel()), x.numel())
        return f"(x, {axis})", case.given("x", torch.tensor(ranks).reshape(x.shape), case.dtype).argmax(axis)
    if name == "normalize":
        return f"(x, {axis})", F.normalize(x, dim=axis)
    if name.endswith("softmax"):
        return f"(x, {axis})", getattr(x, name)(axis)
    axes = case.dice.sample(range(-x.dim(), 0), case.dice.randint(1, x.dim()))
    return f"(x, {axes}, {str(keep).lower()})", getattr(x, name)(axes, keep)


def activations(case: Case, name: str) -> Result:
    x = case.input(case.shape(0), scale=case.dice.choice([1, 4, 16384]))
    if name == "gelu_tanh":
        return "(x)", F.gelu(x, approximate="tanh")
    return "(x)", x * torch.sigmoid(1.702 * x) if name == "quick_gelu" else getattr(F, name)(x)


def weights(case: Case, name: str) -> Result:
    shape = case.shape(1, 7 if name == "linear" else 4)
    if name == "parameter":
        return f'("m.weight", {case.dtype}, {shape}) + x', case.weight(shape) + case.input(shape)
    if name == "embedding":
        ids = case.given("x", case.numbers(shape, 0, 3).long())
        return f'(x, "m", 4, 2, {case.dtype})', F.embedding(ids, case.weight([4, 2]))
    bias, flag = case.bias(3)
    return f'(x, "m", 3, {flag})', F.linear(case.input(shape), case.weight([3, shape[-1]]), bias)


def windows(case: Case, name: str) -> Result:
    groups, kernel, stride = case.dice.randint(1, 2), case.pair(1, 3), case.pair(1, 3)
    if name.endswith("pool2d"):
        padding = [case.dice.randint(0, size // 2) for size in kernel]
        x = case.input([1, 2, *case.pair(3, 6)], scale=case.dice.choice([1, 16384]))
        return f"(x, {kernel}, {stride}, {padding})", getattr(F, name)(x, kernel, stride, padding)
    padding, dilation, (bias, flag) = case.pair(0, 2), case.pair(1, 2), case.bias(2)
    if name == "conv_transpose2d":
        x, added = case.input([1, 2, *case.pair(1, 4)]), [case.dice.randrange(size) for size in stride]
        padding = [min(cut, (size - 1) // 2) for cut, size in zip(padding, kernel, strict=True)]
        y = F.conv_transpose2d(x, case.weight([2, 2, *kernel]), bias, stride, padding, added)
        return f'(x, "m", 2, {kernel}, {stride}, {padding}, {added}, {flag})', y
    count = 1 if name == "conv1d" else 2
    x, weight = case.input([1, 2, *case.pair(5, 6)[:count]]), case.weight([2, 2 // groups, *kernel[:count]])
    sizes = [pair if count == 2 else pair[0] for pair in (kernel, stride, padding, dilation)]
    y = getattr(F, name)(x, weight, bias, *sizes[1:], groups)
    return f'(x, "m", 2, {", ".join(map(str, sizes))}, {groups}, {flag})', y


def norms(case: Case, name: str) -> Result:
    scale = case.dice.choice([1, 1024])
    if name in ("layer_norm", "rms_norm"):
        x = case.input([*case.shape(0, 4), 4], scale=scale)
        if name == "rms_norm":
            return '(x, "m")', F.rms_norm(x, [4], case.weight([4]), 1e-6)
        bias, flag = case.bias(4)
        return f'(x, "m", 1e-12, {flag})', F.layer_norm(x, [4], case.weight([4]), bias, 1e-12)
    x = case.input([2, 6, *case.shape(0, 3)], scale=scale if name == "group_norm" else 1)
    weight, shift = case.weight([6]), case.weight([6], "bias")
    if name == "group_norm":
        return '(x, "m", 2)', F.group_norm(x, 2, weight, shift)
    mean, variance = case.weight([6], "running_mean"), case.weight([6], "running_var", 0.25)
    return '(x, "m")', F.batch_norm(x, mean, variance, weight, shift)


def attend(case: Case, _: str) -> Result:
    (batch, groups), (length, keys), share = case.pair(1, 2), case.pair(1, 3), case.dice.randint(1, 2)
    q = case.input([batch, groups * share, length, 4], "q")
    k, v = case.input([batch, groups, keys, 4], "k"), case.input([batch, groups, keys, 2], "v")
    shown = case.numbers([batch, groups * share, length, keys][case.dice.randrange(4) :]) > 0
    shown[..., 0] = True
    kind, mask = case.dice.choice(["", "u8", "i32", "i64", case.dtype]), None
    if kind == case.dtype:
        mask = case.given("mask", case.numbers(list(shown.shape)).masked_fill(~shown, -math.inf), kind)
    elif kind:
        mask = case.given("mask", shown * 3, kind) != 0
    mask = None if mask is None else mask.expand(batch, groups * share, length, keys)
    y = F.scaled_dot_product_attention(q, k, v, mask, enable_gqa=True)
    return "(q, k, v, mask)" if kind else "(q, k, v)", y


def heads(case: Case, name: str) -> Result:
    batch, count, length = case.shape(3, 3)
    if name == "split_heads":
        return f"(x, {count})", case.input([batch, length, 2 * count]).reshape(batch, length, count, 2).transpose(1, 2)
    if name == "join_heads":
        return "(x)", case.input([batch, count, length, 2]).transpose(1, 2).flatten(2)
    positions = case.given("positions", torch.tensor(case.dice.sample(range(5), length)))
    if name == "causal_mask":
        return "(positions, 5)", torch.arange(5) <= positions[:, None]
    x = case.input([batch, count, length, 4])
    if name == "cache_write":
        return "(cache, x, positions)", case.input([batch, count, 5, 4], "cache").index_copy(2, positions, x)
    angles = positions[:, None] * 100 ** (-torch.arange(2, dtype=torch.float64) / 2)
    interleaved = case.dice.random() < 0.5
    pairs = x.unflatten(3, (2, 2))
    turned = torch.complex(*pairs.unbind(4 if interleaved else 3)) * torch.exp(1j * angles)
    y = torch.stack([turned.real, turned.imag], 4 if interleaved else 3).flatten(3)
    return f"(x, positions, 100, {str(interleaved).lower()})", y


GROUPS: dict[Callable[[Case, str], Result], str] = {
    shapes: "view flatten squeeze unsqueeze expand transpose permute cat stack chunk repeat_interleave to arange",
    reductions: "sum mean amax amin argmax softmax log_softmax normalize",
    activations: "silu gelu_tanh quick_gelu mish relu6",
    weights: "parameter linear embedding",
    windows: "conv1d conv2d conv_transpose2d max_pool2d avg_pool2d",
    norms: "layer_norm rms_norm batch_norm group_norm",
    attend: "attention",
    heads: "split_heads join_heads causal_mask rotary cache_write",
}


def written(tensor: Tensor) -> str:
    numbers = [f"{number:.7g}" for number in tensor.double().flatten().tolist()]
    return f"[{', '.join(numbers)}]" if tensor.dim() else numbers[0]


def source(case: Case, name: str, call: str, y: Tensor) -> str:
    declared = " ".join(f"{key}: {dtype}{list(value.shape)};" for key, (dtype, value) in case.inputs.items())
    inputs = " ".join(f"{key} = {written(value)};" for key, (_, value) in case.inputs.items())
    constants = " ".join(f'"{key}" = {written(value)};' for key, value in case.weights.items())
    tolerance = 1e-2 if case.dtype == "f16" else 1e-4
    return f"""webnn_graph "{name}" v2 {{
  use std::nn;
  inputs {{ {declared} }}
  nodes {{ y = nn::{name}{call}; }}
  outputs {{ y; }}
  test "as PyTorch" @atol({tolerance}) @rtol({tolerance}) {{
    inputs {{ {inputs} }} consts {{ {constants} }} outputs {{ y = {written(y)}; }}
  }}
}}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int, help="calls of each function, in f32 and f16 by turns")
    arguments = parser.parse_args()
    dice = random.Random(arguments.seed)
    for draw, names in GROUPS.items():
        for name in names.split():
            for index in range(arguments.count):
                case = Case(dice, "f16" if index % 2 else "f32")
                text = source(case, name, *draw(case, name))
                print(json.dumps({"id": f"{name}-{index}", "expect": "accept", "warnings": [], "source": text}))


if __name__ == "__main__":
    main()
