#!/usr/bin/env python3
"""Downloads the checkpoint that each record beside this file names, as FOLDER/MODEL.safetensors."""

import argparse
import json
from pathlib import Path

from huggingface_hub import hf_hub_download


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for record in sorted(Path(__file__).parent.glob("*.json")):
        cached = hf_hub_download(json.loads(record.read_text())["checkpoint"], "model.safetensors")
        link = folder / f"{record.stem}.safetensors"
        link.unlink(missing_ok=True)
        link.symlink_to(cached)


if __name__ == "__main__":
    main()
