"""Judge a class's work, on this machine or on many."""
