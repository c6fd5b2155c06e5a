"""Rebuild outputs/results.csv, and the tables and the figure that the docs show."""

from absa_utils.results.loading import write_results
from absa_utils.results.summary import write_summary

write_results()
write_summary()
