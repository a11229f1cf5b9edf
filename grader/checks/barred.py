"""Library calls that would do an item's whole job. They are found in the syntax tree, not by running anything."""

from msgspec import Struct


class Barred(Struct):
    names: list[str]  # as an attribute, or as imported from a library
    reason: str
