"""One recipe for each kind of check in `grader.checks`."""
