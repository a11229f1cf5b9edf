"""The MCMC references' effective draws per CPU second, beside rjags's, on the synthetic stand-in for the incomes.

    python tests/benchmarks/jags.py        needs Debian's jags and r-cran-rjags

Both run two chains with a burn-in of 1,000, and coda measures both. Start-up and JAGS's compiling and adapting are
not counted. It exits with 1 if a target is missed.
"""

import json
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
INCOMES = ROOT / "exercises" / "data" / "income-2009-standin.txt"
TARGET = 10
BURN_IN = 1000

# model: its exercise, prior, start, JAGS's start, the names of the state, and draws a chain
MODELS = {
    "lognormal": ("exam_3c", (0, 1e6, 0.001, 0.001), (4, 1), "mu = 4, tau = 1", ("mu", "sigma2"), 20_000),
    "gamma": ("exam_3e", (0.001,) * 4, (1.3, 0.016), "alpha = 1.3, beta = 0.016", ("alpha", "beta"), 5000),
}
SCRIPT = """
suppressMessages(library(rjags))
y <- scan("{incomes}", quiet = TRUE)
inits <- lapply(1:2, function(i) list({inits}, .RNG.name = "base::Mersenne-Twister", .RNG.seed = i))
m <- jags.model(textConnection("{model}"), list(y = y, n = length(y)), inits, n.chains = 2, quiet = TRUE)
cpu <- system.time({{
  update(m, {burn_in}, progress.bar = "none")
  theirs <- coda.samples(m, c{names}, {size}, progress.bar = "none")
}})
ours <- mcmc.list(lapply(0:1, function(i) mcmc(as.matrix(read.table(paste0("chain", i))))))
cat(sum(cpu[1:2]), min(effectiveSize(theirs)), min(effectiveSize(ours)))
"""


def reference(id, name):
    return runpy.run_path(ROOT / "solutions" / "exam" / f"{id}.py")[name]


def compare(model):
    """Effective draws per CPU second, of the parameter that has fewest: the reference's, and rjags's."""
    id, prior, start, inits, names, size = MODELS[model]
    run, step, y = reference("exam_3c", "run_two_chains"), reference(id, f"{model}_step"), np.loadtxt(INCOMES)
    began = time.process_time()
    chains = run(step, np.array([start, start], float), y, prior, BURN_IN, size, np.random.default_rng(1))
    cpu = time.process_time() - began
    text = json.loads((ROOT / "tests" / "solutions" / "oracle.json").read_text())[f"{model}_jags"]["model"]
    script = SCRIPT.format(incomes=INCOMES, inits=inits, model=text, burn_in=BURN_IN, names=names, size=size)
    with tempfile.TemporaryDirectory() as folder:
        for index, chain in enumerate(chains):
            np.savetxt(Path(folder, f"chain{index}"), chain)
        done = subprocess.run(["Rscript", "-"], input=script, cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
    their_cpu, their_draws, our_draws = map(float, done.stdout.split())
    return our_draws / cpu, their_draws / their_cpu


def main():
    missed = False
    for model in MODELS:
        ours, theirs = compare(model)
        missed |= ours < TARGET * theirs
        print(
            f"{model}: {ours:,.0f} effective draws per CPU second, beside rjags's {theirs:,.0f}: "
            f"{ours / theirs:.1f} times (target {TARGET})"
        )
    return missed


if __name__ == "__main__":
    sys.exit(main())
