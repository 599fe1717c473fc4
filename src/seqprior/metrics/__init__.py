"""How well a model predicts, and how far its explanations can be trusted."""
