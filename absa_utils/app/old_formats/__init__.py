"""Reads analyzers saved in formats 1 and 2, and gives their own answers. It trains nothing.

They score runs of nouns with word lists and a probe, and judge each with an NLI model. Change no number here.
"""
