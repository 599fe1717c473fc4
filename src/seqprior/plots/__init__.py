"""Figures of arrays and tables, in one style. Nothing here reads a file or computes a metric."""
