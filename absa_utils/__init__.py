"""Few-shot aspect-based sentiment analysis with prompts.

The three names below are the public interface. They load on first use, so that reading data or
rebuilding a table never imports torch.
"""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from absa_utils.app.analyzer import Analyzer
    from absa_utils.app.files.labels import read_labels
    from absa_utils.app.files.table import read_reviews

# Our progress bars are plain text, but libraries that we import look for Jupyter's widgets and warn.
warnings.filterwarnings("ignore", message="IProgress not found")

__all__ = ["Analyzer", "read_labels", "read_reviews"]
_MODULES = {"Analyzer": "analyzer", "read_labels": "files.labels", "read_reviews": "files.table"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"absa_utils.app.{_MODULES[name]}"), name)
