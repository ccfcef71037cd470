"""Extracts the messages from the source, and checks the calls that hold them."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

import main as launcher

ROOT = Path(launcher.PROJECT_ROOT)
# For each translating function, the positions of its context and its messages.
_KEYWORDS: dict[str, Any] = {
    "gettext": (1,),
    "lazy_gettext": (1,),
    "pgettext": ((1, "c"), 2),
    "lazy_pgettext": ((1, "c"), 2),
    "ngettext": (1, 2),
    "lazy_ngettext": (1, 2),
    "npgettext": ((1, "c"), 2, 3),
}
# Babel ignores a note unless the first line after its comment has a call.
_DETACHED_NOTE = r"^ *# Translators:.*\n(?: *#.*\n)*+(?!.*gettext\()"


def list_source_paths() -> list[Path]:
    """Return the source files that contain messages."""
    paths = [*(ROOT / "montecarlo").rglob("*.py"), *(ROOT / "tools" / "release").rglob("*.py")]
    return sorted(path for path in paths if b"gettext(" in path.read_bytes())


def extract_template() -> Catalog:
    """Return every message, with its files and its notes for translators."""
    template = Catalog()
    for path in list_source_paths():
        for line_number, message, comments, context in extract_from_file(
            "python", path, _KEYWORDS, ["Translators:"], strip_comment_tags=True
        ):
            location = path.relative_to(ROOT).as_posix(), line_number
            notes = [" ".join(comments)] if comments else []
            entry = template.add(message, None, [location], auto_comments=notes, context=context)
            entry.flags.discard("python-format")  # Babel takes "5% of" for a format.
    return template


def get_fields(message: str) -> set[str]:
    """Return the fields of `message`, each with any format spec. Raise `ValueError` if malformed.

    >>> sorted(get_fields("{count} of {total:,}"))
    ['count', 'total:,']
    """
    return {
        name + f"!{conversion}" * bool(conversion) + f":{spec}" * bool(spec)
        for _, name, spec, conversion in Formatter().parse(message)
        if name is not None
    }


def find_call_problems(source: str) -> Iterator[tuple[int, str]]:
    """Yield (line number, problem) for each call or note in `source` that cannot work."""
    tree = ast.parse(source)
    deferred_nodes = {
        node
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef | ast.Lambda)
        for statement in (function.body if isinstance(function.body, list) else [function.body])
        for node in ast.walk(statement)
    }
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(name)) if name in _KEYWORDS:
                if problem := _find_call_problem(name, node, node in deferred_nodes):
                    yield node.lineno, problem
    for match in re.finditer(_DETACHED_NOTE, source, re.MULTILINE):
        line_number = source.count("\n", 0, match.start()) + 1
        yield line_number, "a note for translators must be directly above the line with its call"


def _find_call_problem(name: str, call: ast.Call, is_deferred: bool) -> str | None:
    is_lazy, is_plural = name.startswith("lazy"), name.endswith(("ngettext", "npgettext"))
    if not (is_lazy or is_deferred):
        return f"{name} runs at import time; use a lazy function"
    arguments = call.args[: len(_KEYWORDS[name])]
    texts = [str(argument.value) for argument in arguments if isinstance(argument, ast.Constant)]
    if len(texts) < len(_KEYWORDS[name]):
        return f"the context and messages of {name} must be string literals"
    field_sets = [get_fields(text) for text in texts[-2 if is_plural else -1 :]]
    fields = field_sets[0]
    if not all(field.isidentifier() for field in fields):
        return f"the fields {sorted(fields)} must be plain names"
    if is_plural and (fields != field_sets[1] or "count" not in fields):
        return "both forms must have the same fields, including {count}"
    names = {keyword.arg for keyword in call.keywords} | ({"count"} if is_plural else set())
    # A lazy message can get its values later, and `**values` hides the names.
    if not is_lazy and None not in names and (missing_names := fields - names):
        return f"no value is given for {sorted(missing_names)}"
    return None
