"""From importance scores to motifs, and from motifs back to their instances."""
