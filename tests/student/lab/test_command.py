import json

import numpy as np
import pytest
from arviz_stats.base import array_stats


def test_json_has_the_diagnostics_of_arviz(bayeslings, write_kernel):
    folder = write_kernel("return (x * 37 + scale) % 101")
    done = bayeslings("lab", "card 6", "--json", "--dir", folder, "--set", "length=200", "--set", "Burn-in = 50%")
    paths = [np.array([-3.0, -1, 1, 3])]
    for _ in range(200):
        paths.append((paths[-1] * 37 + 2) % 101)
    kept, found = np.array(paths[101:]).T, json.loads(done.stdout)
    assert done.returncode == 0 and found["draws"] == 400 and found["finished"]
    [x] = found["parameters"]
    assert (x["name"], x["ess"], x["rhat"]) == ("x", array_stats.ess(kept), pytest.approx(array_stats.rhat(kept)))


def test_a_chain_that_never_moves_gives_valid_json_and_a_bad_rhat(bayeslings, write_kernel):
    done = bayeslings("lab", "card_06", "--json", "--dir", write_kernel("return x"))
    [x] = json.loads(done.stdout, parse_constant=pytest.fail)["parameters"]
    assert x["rhat"] > 2 and x["ess"] < 20 and x["acceptance"] == 0 and not done.stderr


def test_endless_code_is_stopped_at_its_line(bayeslings, write_kernel):
    done = bayeslings("lab", "card_06", "--json", "--dir", write_kernel("while True: __import__('time').sleep(0.1)"))
    found = json.loads(done.stdout)
    assert done.returncode == 1 and found["draws"] == 0 and "never ends" in found["error"] and "line 4" in done.stderr


def test_without_a_terminal_it_prints_the_numbers_of_the_first_function_that_is_written(bayeslings, tmp_path):
    (tmp_path / "card_20.py").write_text("def sample_k_given_w(w, rng):\n    return rng.integers(1, 4)\n")
    done = bayeslings("lab", "card_20", "--dir", tmp_path)
    assert done.stdout.startswith("sample_k_given_w: 4 runs × 2,000 draws, 8,000 kept") and "R-hat" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "These have a lab: exam_1b"),
        (["2a"], "exam_2a has no chain or sampler"),
        (["card_06", "--function", "step"], "It runs metropolis_step, da_metropolis_step"),
        (["card_06", "--set", "speed=1"], "It has scale, start"),
        (["card_06", "--set", "scale=7"], "Choose from: 0.05 | 0.2"),
    ],
)
def test_a_slip_is_told_the_choices(bayeslings, tmp_path, arguments, message):
    done = bayeslings("lab", *arguments, "--dir", tmp_path)
    assert done.returncode == 2 and message in done.stderr
