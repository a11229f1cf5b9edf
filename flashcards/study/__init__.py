"""A sitting, apart from how it is shown: which card comes next, and what an answer does."""
