"""The lab: a student's own chain or sampler, run live, with its diagnostics."""
