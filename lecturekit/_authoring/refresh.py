"""Run a notebook and write it in one canonical form, so that a diff shows only what really changed."""

import hashlib
import json
import os
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from tqdm import tqdm

from .._threads import ONE_THREAD
from .disk import write_all
from .errors import BookError, without_colour
from .lecture import Lecture, cell_from_json

_PORTABLE_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
# What editors and kernels leave behind. Anything else, such as nbgrader's metadata, is kept.
_NOTEBOOK_RESIDUE = ("colab", "interpreter", "jupytext", "orig_nbformat", "vscode", "widgets")
_CELL_RESIDUE = (
    *("ExecuteTime", "execution", "executionInfo", "outputId", "colab", "id", "trusted", "vscode"),
    *("collapsed", "jupyter", "scrolled", "lines_to_next_cell", "lines_to_end_of_cell_marker"),
)


def refresh(path: Path, label: str) -> bool:
    """Run the notebook at `path` and store its outputs. Return whether the file changed."""
    try:
        before = path.read_bytes()
        notebook = _parse(before)
        _execute(notebook, path.parent, label)
        _normalise(notebook)
        after = f"{nbformat.writes(notebook)}\n".encode()
        if path.read_bytes() != before:
            raise BookError("The file was edited while it ran. Refresh it again.")
        if after != before:
            write_all({path: after})
    except OSError as error:
        raise BookError(str(error)) from error
    return after != before


def _parse(content: bytes) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.v4.to_notebook_json(json.loads(Lecture.parse(content).to_bytes()))
        notebook.nbformat_minor = 5
        _assign_ids(notebook)
        nbformat.validate(notebook)
    except BookError as error:
        raise BookError(f"This is {error}") from None
    except (KeyError, AttributeError, nbformat.ValidationError) as error:
        reason = str(error).partition("\n")[0]
        raise BookError(f"This is not a valid notebook ({reason}).") from error
    return notebook


def _execute(notebook: NotebookNode, directory: Path, label: str) -> None:
    # Matplotlib announces its first search for fonts, and that must not become a cell's output.
    import_module("matplotlib.font_manager")
    environment = {**os.environ, **ONE_THREAD}
    environment.pop("MPLBACKEND", None)
    started: list[int] = []

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        tqdm(total=len(notebook.cells), desc=label, unit="cell", leave=False, disable=None) as progress,
    ):
        environment["IPYTHONDIR"] = scratch  # none of the user's start-up files
        manager = AsyncKernelManager(
            # With no folders to search, the only kernel is this interpreter's.
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(Path(scratch) / "kernel.json"),
            transport="ipc" if os.name == "posix" else "tcp",
        )

        def on_cell_start(cell: NotebookNode, cell_index: int) -> None:
            started.append(cell_index)
            progress.update()

        client = NotebookClient(notebook, km=manager, record_timing=False, on_cell_start=on_cell_start)
        try:
            client.execute(cwd=str(directory), env=environment, cleanup_kc=True)
        except (CellExecutionError, DeadKernelError) as error:
            raise BookError(_describe_failure(notebook, started[-1])) from error


def _describe_failure(notebook: NotebookNode, index: int) -> str:
    cell = notebook.cells[index]
    errors = [output for output in cell.outputs if output.output_type == "error"]
    cause = without_colour("\n".join(errors[0].traceback)) if errors else "The kernel died."
    first_line = cell.source.strip().partition("\n")[0]
    return f"Cell {index + 1} of {len(notebook.cells)} failed. It begins: {first_line}\n{cause.rstrip()}"


def _normalise(notebook: NotebookNode) -> None:
    for key in _NOTEBOOK_RESIDUE:
        notebook.metadata.pop(key, None)
    notebook.metadata.update(_PORTABLE_METADATA)
    for cell in notebook.cells:
        for key in _CELL_RESIDUE:
            cell.metadata.pop(key, None)
        if not cell.metadata.get("tags"):
            cell.metadata.pop("tags", None)
        if cell.cell_type == "code":
            cell.outputs = _merge_streams(cell.outputs)
        parsed = cell_from_json(cell)
        if parsed.folding:
            cell.metadata["jupyter"] = parsed.folding
        if parsed.is_deck:
            cell.metadata["raw_mimetype"] = "text/markdown"  # which notebook viewers leave out


def _assign_ids(notebook: NotebookNode) -> None:
    """Name each cell after its text, so that ids survive a round trip through any editor or Jupytext."""
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        digest = hashlib.sha256(cell.source.encode()).hexdigest()[:8]
        seen[digest] += 1
        cell.id = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"


def _merge_streams(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join neighbouring pieces of one stream: where the kernel cuts them depends on timing."""
    merged: list[NotebookNode] = []
    for output in outputs:
        if merged and output.output_type == "stream" and merged[-1].get("name") == output.name:
            merged[-1].text += output.text
        else:
            merged.append(output)
    return merged
