"""The one error that the quiz reports without a traceback."""


class QuizError(Exception):
    """Wrong use, a bad deck or a damaged store. The message names the cause and, where there is one, the fix."""
