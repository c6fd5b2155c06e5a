"""Read people's reviews and labels, and write tables of aspects.

A file becomes a `grid` of text cells: `formats` picks `delimited`, `workbooks`, `json_rows` or `research`.
A `table` names the grid's columns, with `headers` and `surveys`.
`labels` turns a table into labelled reviews, with `exports` and `spans`. `output` writes.
"""

from absa_utils.app.files.table import FORMULA, Source, Table, read_reviews

__all__ = ["FORMULA", "Source", "Table", "read_reviews"]
