"""What a notebook takes for granted. Nothing here shows anything: no one is watching."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


class Inert:
    """Stands for anything of IPython's, such as `Markdown(...)` or the shell. It can be called, and does nothing."""

    def __call__(self, *_: object, **__: object) -> "Inert":
        return self

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


class _IPython(ModuleType):
    """IPython and its submodules. It is never put in sys.modules, where matplotlib would take it for the real one."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return Inert()


def ipython() -> ModuleType:
    module = _IPython("IPython")
    shown = ["display", "clear_output", "Markdown", "Latex", "Math", "HTML", "Image"]
    vars(module).update(__all__=shown)
    return module


def furnish(module: ModuleType) -> None:
    """Give a notebook, or a file that it imports, what Jupyter builds in."""
    vars(module).update(display=Inert(), get_ipython=Inert())


def plain_progress_bars() -> None:
    """Let tqdm's notebook bars, which need a browser, be its plain ones."""
    if "tqdm.notebook" not in sys.modules:
        tqdm = import_module("tqdm")
        bars = sys.modules["tqdm.notebook"] = vars(tqdm)["notebook"] = ModuleType("tqdm.notebook")
        vars(bars).update(tqdm=tqdm.tqdm, tqdm_notebook=tqdm.tqdm, trange=tqdm.trange, tnrange=tqdm.trange)
