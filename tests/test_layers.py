"""The shape of the package: what importing it costs, and what a public name must carry.

Which module may import which is in the contracts of pyproject.toml, which `make lint` checks.
"""

import importlib
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lecturekit

ROOT = Path(lecturekit.__file__).parent
TOOLS = {"cli", "coursework", "exercises", "plots", "questions", "sphinxext"}
SOURCES = sorted(ROOT.rglob("*.py"))


def parts_of(path):
    return path.relative_to(ROOT.parent).with_suffix("").parts


@pytest.mark.slow
def test_the_contracts_notice_each_kind_of_breach(tmp_path):
    breaches = {
        "coursework": "lecturekit.cli",
        "decision": "lecturekit.plots",
        "regression": "matplotlib",
        "selection": "lecturekit.decision._rules",
        "plots": "subprocess",
    }
    shutil.copytree(ROOT, tmp_path / "lecturekit", ignore=shutil.ignore_patterns("data", "__pycache__"))
    shutil.copy(ROOT.parent / "pyproject.toml", tmp_path)
    for package, imported in breaches.items():
        (tmp_path / "lecturekit" / package / "_breach.py").write_text(f"import {imported}\n")
    program = "from importlinter.cli import lint_imports_command; lint_imports_command(['--no-cache'])"
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert run.returncode == 1
    for package, imported in breaches.items():
        assert f"lecturekit.{package}._breach -> {imported}" in " ".join(run.stdout.split())


def loaded_by(code):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_importing_the_package_loads_no_numpy():
    loaded = loaded_by("import lecturekit")
    assert "lecturekit" in loaded
    assert "numpy" not in loaded


def public_modules():
    names = ([part for part in parts_of(path) if part != "__init__"] for path in SOURCES)
    return [
        ".".join(parts)
        for parts in names
        if not any(part.startswith("_") or part == "sphinxext" for part in parts)
    ]


@pytest.mark.slow
def test_numerical_modules_load_no_matplotlib():
    numerical = [name for name in public_modules() if TOOLS.isdisjoint(name.split(".")[1:2])]
    assert "matplotlib" not in loaded_by(f"import {', '.join(numerical)}")


@pytest.mark.parametrize("name", public_modules())
def test_every_public_name_has_an_example(name):
    module = importlib.import_module(name)
    assert module.__doc__
    if name.count(".") == 1 and name != "lecturekit.cli":
        assert module.__all__
    documented = {}
    for export in getattr(module, "__all__", []):
        value = getattr(module, export)
        if callable(value):  # a constant cannot carry a docstring
            documented[export] = value.__doc__
        if inspect.isclass(value):
            methods = (key for key in vars(value) if key[0] != "_" and inspect.isroutine(getattr(value, key)))
            for key in methods:
                assert getattr(value, key).__doc__, f"{export}.{key} has no docstring"
    assert [export for export, doc in documented.items() if ">>>" not in (doc or "")] == []


@pytest.mark.parametrize("name", [name for name in public_modules() if name.count(".") and "cli" not in name])
def test_every_public_module_is_in_the_reference(name):
    pages = {page.stem: page.read_text(encoding="utf-8") for page in (ROOT.parent / "book/api").glob("*.md")}
    (page,) = (stem for stem, text in pages.items() if f"automodule:: {name}\n" in text)
    assert f"({page}.md)" in pages["index"]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: "/".join(parts_of(path)))
def test_attributes_are_documented_one_to_a_line(path):
    """Sphinx splits ``a, b : type`` under Parameters, but not under Attributes."""
    sections = re.findall(r'Attributes\n +-+\n(.*?)(?:\n\n|""")', path.read_text(encoding="utf-8"), re.DOTALL)
    assert re.findall(r"^    \w+, .*", "\n".join(sections), re.MULTILINE) == []
