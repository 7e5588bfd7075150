#!/usr/bin/env python3
"""Saves MiniLM's inputs, and the output of each of its modules, for `cargo wg run --against`."""

import argparse
from functools import partial
from pathlib import Path

import torch
import transformers
from record import MODELS, SENTENCE
from safetensors.torch import save_file


def keep(saved: dict[str, torch.Tensor], name: str, _module: object, _inputs: object, output: object) -> None:
    output = output[0] if isinstance(output, tuple) else output
    if isinstance(output, torch.Tensor):
        saved[name] = output.contiguous().clone()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    model = transformers.AutoModel.from_pretrained(MODELS["minilm"].checkpoint, dtype=torch.float32)
    saved: dict[str, torch.Tensor] = {}
    for name, module in model.named_modules():
        module.register_forward_hook(partial(keep, saved, name))
    ids = torch.tensor([SENTENCE], dtype=torch.int32)
    inputs = {"input_ids": ids, "token_type_ids": torch.zeros_like(ids), "attention_mask": torch.ones_like(ids)}
    with torch.no_grad():
        model(**inputs)
    save_file(inputs, folder / "inputs.safetensors")
    save_file(saved, folder / "activations.safetensors")


if __name__ == "__main__":
    main()
