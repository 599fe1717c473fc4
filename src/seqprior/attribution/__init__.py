"""Importance scores: references, DeepSHAP, and the files that hold the scores."""
