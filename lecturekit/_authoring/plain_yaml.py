"""Read a YAML file that a person edits, with every value as text and whatever is not understood refused."""

from typing import Any

import yaml

from .errors import BookError


class Loader(yaml.BaseLoader):
    """Reads every value as text, since YAML takes 10:00 for 600, and refuses a repeated name."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = []
        for key, _ in node.value:
            if key.value in seen:
                raise BookError(f"“{key.value}” is given again on line {key.start_mark.line + 1}.")
            seen.append(key.value)
        return super().construct_mapping(node, deep)


def invalid(name: str, error: yaml.YAMLError) -> BookError:
    where = f", near line {error.problem_mark.line + 1}" if hasattr(error, "problem_mark") else ""
    return BookError(f"{name} is not valid YAML in UTF-8{where}. Check the indentation.")


def fields(stored: Any, *known: str) -> dict[str, Any]:
    if not isinstance(stored, dict):
        raise BookError(f"expected lines such as `{known[0]}: ...`, and got “{stored}”.")
    if unknown := [name for name in stored if name not in known]:
        raise BookError(f"“{unknown[0]}” is not known here. Use {', '.join(known)}.")
    return dict.fromkeys(known, "") | stored


def items(stored: Any) -> list[Any]:
    return stored if isinstance(stored, list) else [stored] if stored else []


def texts(stored: Any) -> list[str]:
    return list(map(text, items(stored)))


def text(stored: Any) -> str:
    if not isinstance(stored, str):
        raise BookError(
            f"expected some text, and got “{stored}”. Put it in quotation marks if it has a colon."
        )
    return stored.strip()
