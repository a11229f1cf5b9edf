"""Import scipy without the parts of numpy that it names but never uses."""

import sys
from importlib import import_module, util
from types import ModuleType

_NAMED_BY_SCIPY = ("f2py", "testing")  # a quarter or more of the cost of importing scipy.special


def import_lightly(name: str) -> ModuleType:
    """Those parts still load if anything does use them."""
    for part in _NAMED_BY_SCIPY if name.startswith("scipy") else ():
        if f"numpy.{part}" not in sys.modules and (spec := util.find_spec(f"numpy.{part}")) and spec.loader:
            spec.loader = util.LazyLoader(spec.loader)
            module = sys.modules[spec.name] = util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(sys.modules["numpy"], part, module)
    return import_module(name)
