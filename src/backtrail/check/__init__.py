"""Judging an answer. Only output is read; nobody's code is run."""
