"""Rebuild outputs/results.csv, and the tables and the figures that the docs show."""

from absa_utils.results.loading import write_results
from absa_utils.results.pages import write_pages

write_results()
write_pages()
