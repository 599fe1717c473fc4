"""Public data: where it is, which files an accession stands for, and downloading them."""
