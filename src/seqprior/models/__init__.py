"""The binary and the profile network, their losses, and their checkpoints."""
