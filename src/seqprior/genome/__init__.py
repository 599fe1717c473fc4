"""Genome files: sequence, peaks, reads and signal tracks."""
