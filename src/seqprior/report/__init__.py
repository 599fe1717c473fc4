"""A dataset's results as one self-contained HTML page."""
