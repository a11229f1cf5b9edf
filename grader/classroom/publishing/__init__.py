"""From verdicts and marks to grades, pages and uploads."""
