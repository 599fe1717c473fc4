"""What runs in the fresh processes. A module imports only what its side of a comparison needs.

A job's temporary folder is its own, and is removed when the job ends.
"""
