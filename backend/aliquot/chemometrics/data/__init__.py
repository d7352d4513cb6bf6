"""The rows that a request picks, and how they are set aside and cut into folds."""
