"""The command line."""

from __future__ import annotations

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
    options = parser().parse_args(arguments)
    try:
        status: int = options.command(options)
        sys.stdout.flush()
    except Damaged as damage:
        return _fail(f"{damage} Mend it, or restore its last good copy with: tracker recover FILE")
    except TrackerError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would complain
        return 1
    except OSError as error:
        return _fail(str(TrackerError(f"Cannot use {error.filename or 'a file'}: {why(error)}")))
    except Exception as error:
        return _fail(faults.report(error, "the command"))
    return status


def _fail(sentence: str) -> int:
    print(f"tracker: {sentence}", file=sys.stderr)
    return 1
