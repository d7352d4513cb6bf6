"""Users, their passwords and tokens, and who may come in."""
