"""Let a workspace's files import each other and `givens` in plain Python, as they can in a check.

Exercises lie in one folder for each unit, and Python searches only the folder of the script or the notebook.
This file and bayeslings_imports.pth are installed at the top of site-packages, so Python runs them as it starts.
They act only on an import that would otherwise fail, and only if Python already searches a folder of a workspace.
"""

# ruff: noqa: PTH100, PTH113, PTH118  (pathlib is slow to import)
import os
import sys

TYPE_CHECKING = False  # every start of Python pays for what is imported here
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

MARK = ".bayeslings/workspace.json"


class WorkspaceFinder:
    """The last finder in `sys.meta_path`."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if path is not None:  # a part of a package, which has its own search path
            return None
        from importlib.machinery import PathFinder

        searched = [os.path.abspath(folder) for folder in sys.path if isinstance(folder, str)]
        for root in (*searched, *map(os.path.dirname, searched)):
            if os.path.isfile(os.path.join(root, MARK)):
                units = sorted(entry.path for entry in os.scandir(root) if not entry.name.startswith("."))
                spec = PathFinder.find_spec(name, [root, *units])
                return spec if spec and spec.has_location else None
        return None


sys.meta_path.append(WorkspaceFinder)
