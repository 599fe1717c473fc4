"""Inputs that a dataset does not come with: alignments, peaks and merged annotations."""
