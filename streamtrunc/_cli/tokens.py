"""`--tokenizer`. This is the one place that uses a package beyond the standard library."""

from __future__ import annotations

import os
from collections.abc import Callable
from importlib import import_module

from .arguments import WrongUsage


def token_counter(name: str) -> Callable[[str], int]:
    """`name` is the path of a `tokenizer.json`, or a model on the Hugging Face hub."""
    try:
        tokenizers = import_module("tokenizers").Tokenizer
    except ImportError:
        raise WrongUsage(
            "--tokenizer needs the package tokenizers: pip install tokenizers"
        ) from None
    is_file = name.endswith(".json") or os.path.isfile(name)
    try:
        tokenizer = tokenizers.from_file(name) if is_file else tokenizers.from_pretrained(name)
    except Exception as error:  # That package raises no narrower kind.
        raise WrongUsage(f"cannot load the tokenizer {name}: {error}") from error
    # An embedding model's tokenizer would otherwise give every text the same length.
    if hasattr(tokenizer, "compile"):
        tokenizer.truncation = tokenizer.padding = None
        tokenizer = tokenizer.compile()
    else:  # Before version 1.
        tokenizer.no_truncation()
        tokenizer.no_padding()

    def count(text: str) -> int:
        try:
            return len(tokenizer.encode(text).ids)
        except Exception as error:  # That package raises no narrower kind.
            raise ValueError(f"the tokenizer {name} failed: {error}") from error

    return count
