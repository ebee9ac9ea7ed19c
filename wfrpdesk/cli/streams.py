"""Results go to standard output, and all else to standard error."""

import errno
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from wfrpdesk import system
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.typed import line


def show_result(text: str, *, only_confirms: bool) -> None:
    trouble = _put(sys.stdout, text)
    # With a broken pipe the reader has all it wants, as with `| head`. And a file that is written stays written.
    if trouble and not (only_confirms or isinstance(trouble, BrokenPipeError)):
        raise Refusal(f"The output could not be written: {trouble.strerror}.")


def tell(message: str) -> None:
    _put(sys.stderr, f"wfrpdesk: {line(message)}")


def _put(stream: TextIO | None, text: str) -> OSError | None:
    if stream is None:
        return OSError(errno.EBADF, "it is closed")
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        # Python would try the rest again on the way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return error
    return None


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"warning: {warning}")


def need_qt(*, window: bool) -> None:
    if trouble := system.why_qt_cannot_start(window=window):
        raise Refusal(trouble)
