"""What serves people's own files: the analyzer, the readers, the report and the command."""
