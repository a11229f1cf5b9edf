"""The pictures that a student's functions draw from the course's data."""

from msgspec import Struct


class StudentPlot(Struct):
    exercise: str
    caption: str
    png: bytes
