"""Writes a file whole or not at all."""

from __future__ import annotations

import gzip
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .inputs import is_gzip, is_special_file


@contextmanager
def writing(path: Path, check: Callable[[Path], None]) -> Iterator[Callable[[bytes], object]]:
    """`check` is given the finished draft of the file, and may raise to keep the old one."""
    # A device or a pipe must not be replaced.
    with path.open("wb") if is_special_file(path) else _replacing(path, check) as file:
        if is_gzip(path):
            with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as packed:
                yield packed.write
        else:
            yield file.write


@contextmanager
def _replacing(path: Path, check: Callable[[Path], None]) -> Iterator[BinaryIO]:
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".streamtrunc-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if os.path.lexists(path):
                _copy_access(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        check(draft)
        draft.replace(path)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(path: Path, draft: Path) -> None:
    old, new = path.stat(), draft.stat()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except OSError as error:
            error.strerror = f"replacing it would change its owner or group ({error.strerror})"
            raise
    shutil.copystat(path, draft)  # This copies extended attributes, and so any access list.
    os.utime(draft)
