"""Keyword options as the words of a command line, and the command's messages in Python's terms."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

_REPEATED = {"contains", "exclude", "root", "where", "ignore", "against"}


def _text(value: object) -> str:
    if isinstance(value, float | np.floating):
        return np.format_float_positional(value, trim="0")
    return str(value)


def _values(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def option_words(options: Mapping[str, Any]) -> list[str]:
    words: list[str] = []
    for name, value in options.items():
        if value is None or value is False or value is np.False_:
            continue
        flag = "--from" if name == "format" else "--" + name.replace("_", "-")
        if value is True or value is np.True_:
            words.append(flag)
        elif name in ("p", "q"):
            words += [f"-{name}", _text(value)]
        elif isinstance(value, Mapping):
            for key, own in value.items():
                quoted = [json.dumps(_text(one)) for one in _values(own)]
                listed = ",".join(quoted) if name in _REPEATED else _text(own)
                words.append(f"{flag}={key}={listed}")
        else:
            texts = [_text(one) for one in _values(value)]
            if name in ("columns", "sort_by", "by", "measure", "sketch", "learner"):
                texts = [text.replace("_", "-") for text in texts]
            if "" in texts:
                raise ValueError(f"{name} holds an empty string")
            if texts and name not in _REPEATED:
                texts = [",".join(texts)]
            words += [f"{flag}={text}" for text in texts]
    return words


def in_python_terms(message: str) -> str:
    message = re.sub(r"; see 'sentei \w+ --help'", "", message).replace("--from", "--format")
    return re.sub(r"(?<![\w-])--([a-z][a-z-]+)", lambda flag: flag[1].replace("-", "_"), message)
