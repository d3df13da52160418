"""Strings that each hold a record, as the text of a file."""

import json
import re

from . import _core


def format_of_blocks(strings: list[str]) -> str:
    """That of strings which hold records of several lines or columns; otherwise it is empty."""
    if not any("\t" in one or "\n" in one for one in strings):
        return ""
    try:
        format = _core.format_of("sequences", "".join(block_of(s, "conllu") for s in strings), "")
    except _core.Error:
        return ""
    return format if format in ("conllu", "cabocha", "knp", "gspan") else ""


def block_of(text: str, format: str) -> str:
    """It ends as a record of that format must. Three formats become a line of JSON: `words` an
    array, `texts` a string for a classifier to split, and `cells` a table's row with a `text`."""
    if format == "texts":
        return json.dumps(text, ensure_ascii=False) + "\n"
    if format == "cells":
        return json.dumps({"text": text}, ensure_ascii=False) + "\n"
    if format == "words":
        return json.dumps(re.findall(r"\S+", text, re.ASCII), ensure_ascii=False) + "\n"
    text = re.sub(r"\r\r?\n|\r", "\n", text).strip("\n")
    if format == "conllu":
        return text + "\n\n"
    if format in ("cabocha", "knp"):
        return text + ("\n" if text.rsplit("\n", 1)[-1].strip() == "EOS" else "\nEOS\n")
    if format in ("gspan", "rna"):
        return text + "\n"
    if format == "brackets":
        # On one line, a comment would hide all that follows it.
        text = re.sub(r"(?m)^;.*", "", text)
    return text.replace("\n", " ").strip() + ("\n\n" if format == "text" else "\n")
