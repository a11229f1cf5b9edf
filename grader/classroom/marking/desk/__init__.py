"""The marking desk: a web app on this machine alone."""
