"""The command line."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Sequence

from tracker.cli.arguments import parser
from tracker.model.errors import Damaged, TrackerError
from tracker.storage.files import why
from tracker.table import faults

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe is not UTF-8 unless told
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(arguments)
    except Damaged as damage:
        return _fail(f"{damage} Mend it, or restore its last good copy with: tracker recover FILE")
    except TrackerError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would complain
            return 1
        return _fail(str(TrackerError(f"Cannot use {error.filename or 'a file'}: {why(error)}")))
    except Exception as error:
        return _fail(faults.report(error, "the command"))


def _run(arguments: Sequence[str] | None) -> int:
    try:
        options = parser().parse_args(arguments)
        if options.saves:  # The lists of prepared scenes must look there too.
            os.environ["TRACKER_SAVES"] = options.saves
        status: int = options.command(options)
    finally:
        sys.stdout.flush()  # a closed pipe must fail here and not at exit, even after --help
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Return whether the error is a write to a closed pipe, which Windows reports as EINVAL."""
    invalid_write = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or invalid_write


def _fail(sentence: str) -> int:
    print(f"tracker: {sentence}", file=sys.stderr)
    return 1
