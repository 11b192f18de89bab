"""Add a version's new pages to an owner's ``_toc.yml``, and leave its order, layout and comments alone."""

import re
from collections.abc import Callable
from textwrap import indent
from typing import Any, cast

import yaml


def listed(toc: str) -> set[str]:
    return set(_files(yaml.safe_load(toc)))


def with_new_pages(base: str, mine: str, new: str, exists: Callable[[str], bool]) -> str | None:
    """A page goes after the one before it. Nothing is added to a part that the owner has dropped."""
    old, before = listed(base), list[str]()
    try:
        for part in yaml.safe_load(new).get("parts", []):
            names, have = _files(part), listed(mine)
            fresh = [i for i in part["chapters"] if i["file"] not in old | have and exists(i["file"])]
            if fresh and (old | have).isdisjoint(names):
                anchor = next(name for name in reversed(before) if name in have)
                mine = _inserted(mine, anchor, {**part, "chapters": fresh}, as_part=True)
            for item in fresh if not have.isdisjoint(names) else []:
                earlier = [
                    name for name in reversed(names[: names.index(item["file"])]) if name in listed(mine)
                ]
                mine = _inserted(mine, (earlier or [name for name in names if name in have])[0], item)
            before += names
    except (StopIteration, yaml.YAMLError, KeyError, TypeError):  # a layout of the owner's own
        return None
    return mine


def _files(item: Any) -> list[str]:
    if isinstance(item, list):
        return [name for child in item for name in _files(child)]
    if not isinstance(item, dict):
        return []
    own = [re.sub(r"\.(ipynb|md)\Z", "", str(item[key])) for key in ("root", "file") if key in item]
    return own + _files([item.get(key) for key in ("parts", "chapters", "sections")])


def _inserted(toc: str, anchor: str, item: Any, *, as_part: bool = False) -> str:
    """Put an item after the chapter, or the part, that lists `anchor`."""

    def child(node: yaml.Node, key: str) -> yaml.Node:
        return next(value for name, value in node.value if name.value == key)  # type: ignore[no-any-return]

    def holder(nodes: yaml.Node, items: list[Any]) -> tuple[yaml.Node, Any]:
        return next(pair for pair in zip(nodes.value, items, strict=True) if anchor in _files(pair[1]))

    siblings = child(cast(yaml.Node, yaml.compose(toc)), "parts")
    node, part = holder(siblings, yaml.safe_load(toc)["parts"])
    if not as_part:
        siblings = child(node, "chapters")
        node, _ = holder(siblings, part["chapters"])
    while not isinstance(node, yaml.ScalarNode):
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    lines = f"{toc.rstrip()}\n".splitlines(keepends=True)
    text = yaml.safe_dump([item], sort_keys=False, allow_unicode=True)
    lines.insert(node.end_mark.line + 1, indent(text, " " * siblings.start_mark.column))
    yaml.safe_load(result := "".join(lines))
    return result
