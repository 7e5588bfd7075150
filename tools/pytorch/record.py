#!/usr/bin/env python3
"""Writes what PyTorch computes from the example models' public checkpoints, as FOLDER/MODEL.json."""

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
import transformers

SENTENCE = [101, 1037, 10629, 2008, 4012, 22090, 2015, 102]
PROMPT = [504, 3575, 282, 4649, 314, 7042, 28, 284]
# Whisper's start of a transcript, in English, with no timestamps.
TASK = [50258, 50259, 50359, 50363]
# A record keeps an output's first elements, its last, and one from each of this many equal parts.
PARTS = 27


@dataclass(frozen=True)
class Model:
    checkpoint: str
    input: str
    output: str
    compute: Callable[[str], torch.Tensor]


def classify(checkpoint: str) -> torch.Tensor:
    model = transformers.AutoModelForImageClassification.from_pretrained(checkpoint, dtype=torch.float32)
    pixels = (torch.arange(3 * 224 * 224) * 7 % 255) / 127.5 - 1
    logits: torch.Tensor = model(pixel_values=pixels.reshape(1, 3, 224, 224)).logits
    return logits


def encode(checkpoint: str) -> torch.Tensor:
    model = transformers.AutoModel.from_pretrained(checkpoint, dtype=torch.float32)
    states: torch.Tensor = model(input_ids=torch.tensor([SENTENCE])).last_hidden_state
    return states


def predict(checkpoint: str) -> torch.Tensor:
    model = transformers.AutoModelForCausalLM.from_pretrained(checkpoint, dtype=torch.float32)
    logits: torch.Tensor = model(input_ids=torch.tensor([PROMPT])).logits
    return logits[0, -1]


def transcribe(checkpoint: str) -> torch.Tensor:
    model = transformers.AutoModelForSpeechSeq2Seq.from_pretrained(checkpoint, dtype=torch.float32)
    features = ((torch.arange(80 * 3000) * 7 % 255) / 127.5 - 1).reshape(1, 80, 3000)
    logits: torch.Tensor = model(input_features=features, decoder_input_ids=torch.tensor([TASK])).logits
    return logits[0, -1]


def continue_greedily(checkpoint: str) -> torch.Tensor:
    model = transformers.AutoModelForCausalLM.from_pretrained(checkpoint, dtype=torch.float32)
    tokens = torch.tensor([PROMPT])
    for _ in range(8):
        tokens = torch.cat([tokens, model(input_ids=tokens).logits[:, -1:].argmax(-1)], 1)
    return tokens[0, len(PROMPT) :]


MODELS = {
    "resnet50": Model(
        "microsoft/resnet-50",
        "f32[1, 3, 224, 224]; flat element i is (i * 7 % 255) / 127.5 - 1",
        "logits",
        classify,
    ),
    "minilm": Model(
        "sentence-transformers/all-MiniLM-L6-v2",
        f"token ids {SENTENCE}, all of type 0, none masked",
        "last_hidden_state",
        encode,
    ),
    "smollm2": Model(
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        f"token ids {PROMPT} at positions 0 to {len(PROMPT) - 1}, with a causal mask",
        "logits_of_last_position",
        predict,
    ),
    "smollm2_fixed": Model(
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        f"token ids {PROMPT}, and then each time the likeliest token",
        "next_tokens",
        continue_greedily,
    ),
    "whisper": Model(
        "openai/whisper-tiny",
        f"f32[1, 80, 3000], whose flat element i is (i * 7 % 255) / 127.5 - 1; token ids {TASK}",
        "logits_of_last_position",
        transcribe,
    ),
}


def record(model: Model) -> dict[str, object]:
    with torch.inference_mode():
        output = model.compute(model.checkpoint)
    flat = output.flatten()
    indices = sorted({*range(4), *range(0, len(flat), max(1, len(flat) // PARTS)), len(flat) - 1})
    kept = {
        "shape": list(output.shape),
        "argmax": int(flat.argmax()),
        "elements": {index: round(float(flat[index]), 5) for index in indices},
    }
    return {
        "checkpoint": model.checkpoint,
        "computed_by": f"torch {torch.__version__}, transformers {transformers.__version__}, in f32",
        "input": model.input,
        "outputs": {model.output: kept},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).parent, help="by default, this script's")
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, model in MODELS.items():
        (folder / f"{name}.json").write_text(json.dumps(record(model), indent=1) + "\n")


if __name__ == "__main__":
    main()
