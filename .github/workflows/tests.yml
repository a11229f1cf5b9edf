name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: uv sync --extra dev
      - run: uv run --no-sync ruff check
      - run: uv run --no-sync ruff format --check
      - run: uv run --no-sync mypy
      - run: uv run --no-sync lint-imports

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false # snapshots and stubs are compared byte for byte
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - run: uv sync --extra dev
      - run: uv run --no-sync playwright install --with-deps chromium
      - run: uv run --no-sync bayeslings demo
      - run: uv run --no-sync pytest -n auto

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: uv venv
      - name: Install each dependency at its lowest allowed version
        run: uv pip install --resolution lowest-direct -e ".[cluster]"
      - name: Add the test tools, changing none of those
        run: |
          uv pip freeze --exclude-editable > "$RUNNER_TEMP/lowest.txt"
          uv pip install --constraint "$RUNNER_TEMP/lowest.txt" -e ".[dev]"
      - run: uv run --no-sync playwright install --with-deps chromium
      - run: uv run --no-sync pytest -n auto
