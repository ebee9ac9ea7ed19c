"""Starts Qt, and catches what nothing else did."""

import contextlib
import logging
import os
import signal
import socket
import sys
from collections.abc import Iterator
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

from wfrpdesk import __version__
from wfrpdesk.campaign.home import home
from wfrpdesk.core.errors import Refusal
from wfrpdesk.ui.app.window import Window


def report_unexpected(
    window: Window, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    if isinstance(error, Refusal):
        window.report(str(error))
        return
    path, details = home() / "errors.log", "could not be written to a log"
    record = logging.LogRecord("wfrpdesk", logging.ERROR, "", 0, f"wfrpdesk {__version__}", (), (kind, error, trace))
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8")) as log:
            log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.emit(record)
        details = f"are in {path}"
    sys.__excepthook__(kind, error, trace)
    what = f"{kind.__name__}: {str(error)[:200]}"
    window.report(f"Something went wrong ({what}). Your last finished change is saved. The details {details}.")


@contextlib.contextmanager
def _closing_on_signals(window: Window) -> Iterator[None]:
    """Logging out or shutting down closes the window as the GM would, with what is being typed and a backup."""

    def close() -> None:
        receiver.recv(64)
        if window.close():
            QApplication.exit()

    # Python sees a signal only while it is running, and then perhaps in mid-save. A socket brings it to Qt's loop.
    receiver, sender = socket.socketpair()
    with receiver, sender:
        sender.setblocking(False)
        notifier = QSocketNotifier(receiver.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(close)
        signal.set_wakeup_fd(sender.fileno())
        for each in signal.Signals:
            if each.name in ("SIGTERM", "SIGHUP"):
                signal.signal(each, lambda *_: None)
        try:
            yield
        finally:
            signal.set_wakeup_fd(-1)
            notifier.setEnabled(False)


def run(campaign: Path | None) -> int:
    app = QApplication(["wfrpdesk"])
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("wfrpdesk")
    # Each change is saved as it is made, so Ctrl+C in the terminal may simply end the process, even one that hangs.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()
    sys.excepthook = lambda *trouble: report_unexpected(window, *trouble)
    window.start(campaign)
    window.show()
    failed = campaign is not None and window.controller is None
    if failed:
        print(f"wfrpdesk: {window.message.text()}", file=sys.stderr)
    if os.environ.get("WFRPDESK_QUIT_WHEN_READY") != "1":
        with _closing_on_signals(window):
            return app.exec()

    def draw_and_close() -> None:
        window.repaint()
        window.close()

    QTimer.singleShot(0, window, draw_and_close)
    return app.exec() or int(failed)
