"""From run records to tables, verdicts and figures, without torch. `python -m absa_utils.results`."""

from absa_utils.results.loading import (
    RECORD_FORMAT,
    load_predictions,
    load_published,
    load_records,
    load_results,
    read_record,
    write_results,
)

__all__ = [
    "RECORD_FORMAT",
    "load_predictions",
    "load_published",
    "load_records",
    "load_results",
    "read_record",
    "write_results",
]
