"""Where student code runs: a warm template, confined children, and the wire between."""
