import re


def test_the_audit_tries_caps_and_guards_and_reports_the_smallest_departure(bayeslings, queues):
    report = bayeslings("course", "audit", "--course", queues, "--mutants", "--quick", "q_arrivals").stdout
    assert 0 < float(re.search(r"sample_gaps finds a total variation of (\S+)", report)[1]) <= 0.1
    # A guard too small to matter passes, and is listed for the author to read.
    assert "/ (rate + 0.0001)" in report
    passed, tried = map(int, re.search(r"(\d+) of (\d+) mutants passed", report).groups())
    assert 0 < passed < tried / 4
