"""Read people's reviews and labels, and write tables of aspects.

`formats` tells which of `delimited`, `workbooks`, `json_rows` and `research` reads a file into a `grid`.
A `table` names the grid's columns, with `headers` and `surveys`.
`labels` turns a table into labelled reviews, with `exports`, `mentions` and `spans`. `output` writes.
"""

from absa_utils.app.files.table import FORMULA, Source, Table, read_reviews

__all__ = ["FORMULA", "Source", "Table", "read_reviews"]
