"""The config: its schema, and how the defaults, a study and a user's file combine."""
