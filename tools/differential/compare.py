#!/usr/bin/env python3
"""Holds the target rustnn-0.6 to its promise on seeded graphs. See README.md."""

import argparse
import json
import math
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from draw import DRAWS, draw_graph
from tensors import FLOATS, Unfit, from_bytes, magnitude

HERE = Path(__file__).parent
# How far a float may be from the reference, as a share of the largest value in its output, or of 1.
TOLERANCE = {"f32": 2e-5, "f16": 1e-2}
DISTURBED_RUNS = 8
LEAST_COMPILED = 0.9


class Server:
    """A program that answers each line of JSON with one. It is started again if it dies."""

    def __init__(self, *command):
        self.command, self.process = command, None

    def ask(self, request):
        self.process = self.process or subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        return json.loads(answer) if answer else {"error": f"the process died with status {self.close()}"}

    def close(self):
        process, self.process = self.process, None
        if process:
            process.communicate()
            return process.returncode


class Expectation:
    """The reference's outputs, and which of their elements a change of rounding moves too far to judge by."""

    def __init__(self, graph):
        self.graph = graph
        dtypes = {value.dtype for node in graph.nodes for value in node.operands + node.results}
        self.share = TOLERANCE["f16" if "f16" in dtypes else "f32"]
        self.unsteady = {name: np.zeros(value.shape, bool) for name, value in graph.outputs.items()}
        noise = np.random.default_rng(0)
        for _ in range(DISTURBED_RUNS):
            try:
                for name, array in graph.disturbed(noise).items():
                    self.unsteady[name] |= self.differs(name, array, self.share / 2)
            except (Unfit, ValueError, OverflowError):
                self.unsteady = {name: np.ones_like(mask) for name, mask in self.unsteady.items()}

    def differs(self, name, found, share):
        value = self.graph.outputs[name]
        if value.dtype not in FLOATS:
            return np.asarray(found != value.array, bool)
        return ~np.isclose(found, value.array, rtol=0, atol=share * magnitude(value.array), equal_nan=True)

    def judge(self, outputs):
        """The verdict, and the first element that is wrong."""
        verdict = "agrees"
        for name, value in self.graph.outputs.items():
            differs = self.differs(name, outputs[name], self.share)
            for index in map(tuple, np.argwhere(differs & ~self.unsteady[name]).tolist()):
                return "differs", f"{name}{list(index)} is {outputs[name][index]}, not {value.array[index]}"
            verdict = "agrees where well-conditioned" if differs.any() else verdict
        return verdict, ""


def on_chromium(chromium, module, expectation):
    graph = expectation.graph
    # JSON has no NaN, and JavaScript would round a long integer.
    spell = lambda number: str(number) if isinstance(number, int) else number if math.isfinite(number) else json.dumps(number)
    inputs = {value.name: list(map(spell, value.array.flatten().tolist())) for value in graph.inputs}
    answer = chromium.ask({"module": module, "inputs": inputs})
    if "error" in answer:
        return "refuses", answer["error"]
    outputs = {}
    for name, value in graph.outputs.items():
        read, kind = (float, float) if value.dtype in FLOATS else (int, object)
        outputs[name] = np.array(list(map(read, answer["outputs"][name])), kind).reshape(value.shape)
    return expectation.judge(outputs)


def on_rustnn(answer, expectation):
    if "refused" in answer:
        return "does not compile", answer["refused"]
    if "error" in answer:
        return "fails", answer["error"]
    values = expectation.graph.outputs.items()
    return expectation.judge({name: from_bytes(answer["outputs"][name], v.dtype, v.shape) for name, v in values})


def try_seed(seed, first, arguments, rustnn, chromium):
    graph = draw_graph(seed, first, arguments.nodes)
    request = lambda: {"source": graph.text(), "inputs": graph.feed(), "n": graph.dynamic_size,
                       "target": not arguments.without_target}
    answer = rustnn.ask(request())
    if "invalid" in answer and graph.dynamic_size:
        graph.dynamic_size = None
        answer = rustnn.ask(request())
    if "invalid" in answer:
        sys.exit(f"seed {seed} drew an invalid graph\n{answer['invalid']}")
    expectation = Expectation(graph)
    verdicts = {"rustnn": on_rustnn(answer, expectation)}
    if chromium and answer["module"]:
        verdicts["Chromium"] = on_chromium(chromium, answer["module"], expectation)
    return graph, verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", help="the built example `differential`")
    parser.add_argument("--seed", type=int, default=0, help="of the first graph; the next has one more")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=3, help="the most that a graph has")
    parser.add_argument("--first", nargs="+", choices=sorted(DRAWS), metavar="OP", help="start each graph with one of these")
    parser.add_argument("--without-target", action="store_true", help="show what rustnn does with graphs as written")
    parser.add_argument("--without-chromium", action="store_true", help="compare with the reference alone")
    parser.add_argument("--log", type=argparse.FileType("w"), help="write each graph and its verdicts as a line of JSON")
    arguments = parser.parse_args()

    rustnn = Server(arguments.server)
    chromium = None if arguments.without_chromium else Server("node", HERE.parent / "chromium/modules.mjs")
    firsts, counts = arguments.first or sorted(DRAWS), Counter()
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        graph, verdicts = try_seed(seed, firsts[seed % len(firsts)], arguments, rustnn, chromium)
        counts[tuple((engine, verdict) for engine, (verdict, _) in verdicts.items())] += 1
        if arguments.log:
            print(json.dumps({"seed": seed, "source": graph.text(), **verdicts}), file=arguments.log)
        elif verdicts["rustnn"][0] in ("fails", "differs"):
            print(f"seed {seed}: {verdicts}\n{graph.text()}\n")
    for server in filter(None, [rustnn, chromium]):
        server.close()

    for verdicts, count in sorted(counts.items()):
        print(f"{count:6}  {'; '.join(f'{engine} {verdict}' for engine, verdict in verdicts)}")
    total = lambda *wanted: sum(count for verdicts, count in counts.items() if set(wanted) & set(verdicts))
    if total(("rustnn", "fails"), ("rustnn", "differs")):
        sys.exit("A graph that compiled went wrong on rustnn.")
    if 1 - total(("rustnn", "does not compile")) / arguments.count < LEAST_COMPILED:
        sys.exit(f"Fewer than {LEAST_COMPILED:.0%} of the graphs compile.")
    agreeing, differing = (total(("Chromium", verdict)) / arguments.count for verdict in ("agrees", "differs"))
    if chromium and (agreeing < 0.5 or differing > 0.03):
        sys.exit("Chromium does not bear the reference out.")


if __name__ == "__main__":
    main()
