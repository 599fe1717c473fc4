"""Synthetic inputs: seeded, and kept in the scratch folder from one run to the next."""
