"""Import a student's files through Python's own import system, with a few mercies where that finds nothing."""

import builtins
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from itertools import islice, takewhile
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any

from grader.sandbox.inside import jupyter
from grader.sandbox.inside.clock import UNLIMITED, Clock
from grader.sandbox.inside.toplevel import TopLevel
from grader.sandbox.libraries import AllowedLibraries
from grader.sandbox.program import Program

_ROOT = "_submission"  # the package that relative imports start from


class StudentImporter(MetaPathFinder, Loader):
    """While it is installed, it finds and loads the student's modules, and vets the imports that they make.

    `folder` holds a copy of their files. Without one, files are found only by name.
    """

    def __init__(
        self, program: Program, folder: str, givens: ModuleType, libraries: AllowedLibraries, clock: Clock
    ) -> None:
        self.top_level = TopLevel(program, clock, folder)
        self.modules: list[tuple[str, ModuleType]] = []  # with its path, each that has run
        self.after_library_import: Callable[[], None] = lambda: None
        self._program, self._folder, self._givens, self._libraries = program, folder, givens, libraries
        self._clock = clock
        self._marker = Path(folder).parent.name  # the random part of the path, which is in no library's
        self._own: dict[str, ModuleType] = {"givens": givens}  # our entries in sys.modules
        self._specs: dict[int, ModuleSpec] = {}  # by the identity of each module's namespace
        self._shadows: dict[str, ModuleType] = {}
        self._absent_packages = {_ROOT}

    def install(self) -> None:
        self._python_import, self._python_path = builtins.__import__, list(sys.path)
        self._displaced = {name: sys.modules[name] for name in ("__main__", *self._own) if name in sys.modules}
        self._modules_before = len(sys.modules)
        builtins.__import__ = self._import
        sys.meta_path.insert(0, self)
        sys.modules.update(self._own)

    def uninstall(self) -> None:
        builtins.__import__, sys.path[:] = self._python_import, self._python_path
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
        added = list(islice(reversed(sys.modules), max(0, len(sys.modules) - self._modules_before)))
        names = [*added, *self._own, *self._absent_packages, *(module.__name__ for _, module in self.modules)]
        for folder in list(filter(self._is_own_folder, sys.path_importer_cache)) if self._folder else ():
            del sys.path_importer_cache[folder]
        self._own = {name: sys.modules.pop(name) for name in dict.fromkeys(names) if self.owns(sys.modules.get(name))}
        sys.modules.update(self._displaced)

    def owns(self, module: object) -> bool:
        """Whether this is one of the student's modules or packages, or the givens."""
        names = vars(module) if isinstance(module, ModuleType) else {}
        if module is self._givens or names.get("__loader__") is self or names.get("__name__") in self._absent_packages:
            return True
        return bool(self._folder) and str(names.get("__file__") or names.get("__path__")).count(self._marker) > 0

    def entry(self, path: str) -> ModuleType:
        """Import a file as Python would from the file's own folder, or run a notebook as Jupyter would."""
        if loaded := next((module for own, module in self.modules if own == path), None):
            return loaded
        if self._folder:
            folders = [str(Path(self._folder, parent)) for parent in PurePosixPath(path).parents]
            sys.path[:0], sys.argv[:] = folders, [path]
            if Path(folders[0]).is_dir():
                os.chdir(folders[0])
        name = next((name for name, paths in self._program.names.items() if path in paths), "answer")
        name = stem if (stem := PurePosixPath(path).stem).lower() == name else name
        if self._program.modules[path].is_notebook:
            name = "__main__"
        elif name in sys.modules or self._libraries.is_reserved(name):
            name = f"submitted_{name}"
        module = sys.modules[name] = module_from_spec(self._spec(name, path))
        self.exec_module(module)
        return module

    # The finder and loader that Python's import system calls.

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        root, leaf = name.partition(".")[0], name.rpartition(".")[2]
        if name.startswith("multiprocessing.popen_"):  # a library is about to start a process for the student
            raise self._libraries.refusal(root)
        if name in self._absent_packages:
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [self._folder] if name == _ROOT and self._folder else []
            return spec
        if path is None and self._libraries.is_reserved(name):  # a file called random.py must not break numpy
            shadowed = self._folder and PathFinder.find_spec(name, self._own_folders())
            return PathFinder.find_spec(name, self._library_folders()) if shadowed else None
        if path is not None and not self.owns(sys.modules.get(root)):
            return None
        if leaf == "givens":  # always the course's own, whatever became of the student's copy
            return ModuleSpec(name, self)
        found = PathFinder.find_spec(name, self._own_folders() if path is None else path)
        named = self._program.names.get(leaf.lower(), [])
        if found and found.origin:
            own = Path(os.path.relpath(found.origin, self._folder)).as_posix() if self._marker in found.origin else ""
            if own not in self._program.modules:
                return found
            if not (named and self._program.modules[own].is_untouched):
                return self._spec(name, own, found)
        if named:  # it was renamed on the way here, or is a notebook, or is in another folder
            parent = f"{name.split('.')[-2]}/" if path is not None else ""
            return self._spec(name, next((one for one in named if parent in one), named[0]), found)
        return found

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        if (path := module.__spec__.loader_state) is None:
            vars(module).update({name: value for name, value in vars(self._givens).items() if name[:2] != "__"})
            return
        self.modules.append((path, module))
        self._specs[id(vars(module))] = module.__spec__
        self.top_level.run(path, module)

    def _spec(self, name: str, path: str, found: ModuleSpec | None = None) -> ModuleSpec:
        spec = ModuleSpec(name, self, origin=str(Path(self._folder, path)), loader_state=path)
        spec.has_location = True
        if found and found.submodule_search_locations is not None:
            spec.submodule_search_locations = list(found.submodule_search_locations)
        elif path.endswith("/__init__.py"):
            spec.submodule_search_locations = [str(Path(self._folder, path).parent)]
        return spec

    def _own_folders(self) -> list[str]:
        return [entry for entry in sys.path if self._is_own_folder(entry)]

    def _library_folders(self) -> list[str]:
        return [entry for entry in sys.path if not self._is_own_folder(entry)]

    def _is_own_folder(self, entry: object) -> bool:
        if not self._folder or not isinstance(entry, str):
            return False
        return self._marker in entry or not os.path.isabs(entry)  # noqa: PTH117

    # The `import` statement.

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        importer = self._specs.get(id(globals))
        if not importer or isinstance(fromlist, list):  # only a library's compiled code passes a list
            return self._python_import(name, globals, locals, fromlist, level)
        name, parts = self._absolute(name, level, importer) if level else name, tuple(fromlist or ())
        root = name.partition(".")[0]
        if root == "__main__":
            return sys.modules[root]
        if root == "IPython":
            return jupyter.ipython()
        if self._program.modules[importer.loader_state].is_trusted and root != "givens":
            return self._library(name, parts)
        if self._is_own(root, name, parts):
            return self._own_module(name, parts)
        if name.lower() in self._program.names and (shadow := self._shadow(name, importer.loader_state)):
            return shadow
        if not self._libraries.allows(root):
            raise self._libraries.refusal(name)
        try:
            return self._library(name, parts)
        except ModuleNotFoundError:  # the student's folder may be called `code` or `test`
            if name == root or not parts or not self._is_named(name, parts):
                raise
        return self._own_module(f"{_ROOT}.{name}", parts)

    def _is_own(self, root: str, name: str, parts: tuple[str, ...]) -> bool:
        """Whether an import is of the student's own files, and not of a library."""
        if self._libraries.is_reserved(root):
            return False
        if root in sys.modules:
            return self.owns(sys.modules[root])
        return bool(self.find_spec(root, None)) or (self._is_named(name, parts) and not self._libraries.allows(root))

    def _library(self, name: str, parts: tuple[str, ...]) -> Any:
        known = len(sys.modules)
        if (module := sys.modules.get(name)) and name != "tqdm" and all(part in vars(module) for part in parts):
            return self._python_import(name, None, None, parts)
        with self._clock.timed(UNLIMITED):  # a slow import is never the student's time
            if name.partition(".")[0] == "tqdm":
                jupyter.plain_progress_bars()
            module = self._python_import(name, None, None, parts)
            if len(sys.modules) != known:
                self.after_library_import()
        return module

    def _own_module(self, name: str, parts: tuple[str, ...]) -> Any:
        """Folders get lost in uploads, so a package that is missing is taken to be empty."""
        while True:
            try:
                return self._python_import(name, None, None, parts)
            except ModuleNotFoundError as error:
                absent = error.name or ""
                lost = f"{name}.".startswith(f"{absent}.") and absent not in self._absent_packages
                if not (lost and self._is_named(name, parts)):
                    raise
                self._absent_packages.add(absent)

    def _is_named(self, name: str, parts: tuple[str, ...]) -> bool:
        """Whether an import ends in the name of one of the student's files."""
        return any(leaf.lower() in self._program.names or leaf == "givens" for leaf in (name.split(".")[-1], *parts))

    def _shadow(self, name: str, importer: str) -> ModuleType | None:
        """The student's own statistics.py, as Python would give. Names that it lacks come from the library."""
        if name in self._libraries.packages or name in sys.builtin_module_names:
            return None
        beside = PurePosixPath(importer).with_name(f"{name}.py").as_posix()
        if beside not in self._program.modules or beside == importer:
            return None
        if beside not in self._shadows:
            module = self._shadows[beside] = module_from_spec(self._spec(f"submitted_{name}", beside))
            sys.modules[module.__name__] = module
            if self._libraries.allows(name):
                vars(module)["__getattr__"] = lambda attribute: getattr(import_module(name), attribute)
            self.exec_module(module)
        return self._shadows[beside]

    def _absolute(self, name: str, level: int, importer: ModuleSpec) -> str:
        """Resolve a relative import as Python does within a package, and otherwise by the importer's folder."""
        packages = importer.parent.split(".") if importer.parent else []
        if len(packages) < level:
            path = PurePosixPath(importer.loader_state)
            within = takewhile(lambda folder: f"{folder}/__init__.py" in self._program.modules, path.parents)
            packages = [folder.name for folder in within][::-1]
            if len(packages) < level or not self._is_own(packages[0], packages[0], ()):
                packages = [*[_ROOT] * max(1, level - len(path.parent.parts)), *path.parent.parts]
        return ".".join(filter(None, [*packages[: len(packages) - level + 1], name]))
