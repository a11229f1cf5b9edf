"""Serve the desk on the loopback address, to those who have the token."""

import logging
import secrets
import signal
from collections.abc import Callable, Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.server import create_server

from grader.classroom.marking.desk.app import desk_app
from grader.classroom.marking.desk.piles import ClassAnswers
from grader.classroom.marking.desk.republishing import Republisher
from grader.errors import UserError

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 1 << 20


def serve(
    out: Path, marker: str, hide_names: bool, port: int, republisher: Republisher, on_ready: Callable[[str], None]
) -> None:
    """Run the desk until Ctrl-C. `on_ready` is given its address."""
    token = secrets.token_urlsafe(18)
    app = behind_token(desk_app(ClassAnswers(out), republisher, marker, hide_names), token)
    try:
        # One thread takes the requests in turn, so the answers and the log need no lock.
        server = create_server(app, host=HOST, port=port, threads=1, max_request_body_size=MAX_REQUEST_BYTES)
    except OSError as error:
        raise UserError(f"Can't listen on port {port}: {error.strerror}. Choose another with --port.") from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of each request that waits its turn
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    on_ready(f"http://{HOST}:{server.effective_port}/{token}/")
    server.run()


def behind_token(app: WSGIApplication, token: str) -> WSGIApplication:
    """Serve the app only below /TOKEN/. A cookie would not do: browsers send it to every port of this machine."""

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given, slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        if not secrets.compare_digest(given.encode(), token.encode()):
            start_response("403 Forbidden", [("Content-Type", "text/plain; charset=utf-8")])
            return [
                b"Open the whole address that `bayeslings mark` printed. It changes each time that the desk starts."
            ]
        return app({**environ, "SCRIPT_NAME": f"/{token}", "PATH_INFO": slash + rest}, start_response)

    return guarded
