"""What `make run` does: check the user's files, and execute the "your own reviews" notebook on them."""

import argparse
import os
import sys
import warnings
from pathlib import Path

import nbformat
import papermill

from absa_utils import read_labels, read_reviews
from absa_utils.app.files.output import check_output
from absa_utils.support.kernels import kernel_config
from absa_utils.support.paths import ROOT, outputs_folder
from absa_utils.support.storage import replacing

LESSON = ROOT / "notebooks" / "10_your_own_reviews.ipynb"
PLAIN_NOTES = "from absa_utils.app.cli import show_warnings_as_notes; show_warnings_as_notes()"
# Jupyter interrupts a kernel before closing it, and a kernel that is still busy logs that as an error.
QUIET_KERNEL = "--IPKernelApp.log_level=CRITICAL"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reviews", type=_file_name, default="")
    parser.add_argument("--labels", type=_file_name, default="")
    parser.add_argument("--column", default="")
    parser.add_argument("--encoding", default="")
    given = parser.parse_args()
    folder = outputs_folder() / "reviews"
    try:
        _check(given, folder)
        print("Analysing the reviews. The first run also downloads the models.", flush=True)
        _save(_execute(given), folder / "notebook.ipynb")
    except papermill.PapermillExecutionError as error:
        sys.exit(f"error: {error.evalue}")  # the message, without the cell's traceback
    except (OSError, ValueError, RuntimeError) as error:
        sys.exit(f"error: {error}")
    print(f"Wrote aspects.csv and report.html in {folder}")


def _file_name(typed: str) -> str:
    if not typed:
        return ""
    return str(Path(typed).expanduser())


def _check(given: argparse.Namespace, folder: Path) -> None:
    """These checks answer at once, before any model loads."""
    check_output(folder / "aspects.csv")
    with warnings.catch_warnings(action="ignore"):  # the notebook gives the same notes
        if given.reviews:
            read_reviews(given.reviews, given.column or None, given.encoding or None)
        if given.labels:
            read_labels(given.labels)


def _execute(given: argparse.Namespace) -> nbformat.NotebookNode:
    parameters = {
        "reviews_file": given.reviews,
        "labels_file": given.labels,
        "column": given.column,
        "practise": False,
    }
    if given.encoding:
        parameters["encoding"] = given.encoding
    os.environ.setdefault("ABSA_PROGRESS", "1")  # puts the bar on stderr, which reaches the terminal
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")  # one for each downloaded file
    with kernel_config() as config:
        return papermill.execute_notebook(
            LESSON,
            None,
            parameters,
            progress_bar=False,
            config=config,
            extra_arguments=[f"--IPKernelApp.exec_lines={PLAIN_NOTES}", QUIET_KERNEL],
            stderr_file=sys.stderr,
        )


def _save(notebook: nbformat.NotebookNode, path: Path) -> None:
    """Leave out times, progress bars and random ids, so that the same run gives the same file."""
    del notebook.metadata["papermill"]
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata.pop("papermill", None)
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    with replacing(path) as scratch:
        nbformat.write(notebook, scratch)


if __name__ == "__main__":
    main()
