"""The one error that commands show without a traceback."""


class UserError(Exception):
    """Wrong use or bad input. The message names the cause and, where there is one, the fix."""
