"""A disk that fails on request, beneath both Python and SQLite. Nothing is really synced while it is in use.

SQLite is reached as its own tests reach it: through a VFS that wraps the default one.
"""

import _sqlite3
import builtins
import ctypes
import errno
import io
import os
import sqlite3
from contextlib import contextmanager
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_int64, c_void_p

import pytest

_OPEN = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_int, c_void_p)
_WRITE = CFUNCTYPE(c_int, c_void_p, c_void_p, c_int, c_int64)
_SYNC = CFUNCTYPE(c_int, c_void_p, c_int)


class _Vfs(ctypes.Structure):
    _fields_ = (
        *((name, c_int) for name in ("version", "file_size", "longest_path")),
        ("next", c_void_p),
        ("name", c_char_p),
        ("data", c_void_p),
        ("open", c_void_p),
        ("others", c_void_p * 15),
    )


class _Methods(ctypes.Structure):
    _fields_ = (
        ("version", c_int),
        *((name, c_void_p) for name in ("close", "read", "write", "truncate", "sync")),
        ("others", c_void_p * 13),
    )


class _FaultyWriter:
    def __init__(self, stream, step):
        self._stream, self._step = stream, step

    def write(self, content):
        self._step("write")
        return self._stream.write(content)

    def __getattr__(self, name):
        return getattr(self._stream, name)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stream.close()


class FaultyDisk:
    """Within `watched`, the `fails` function is asked about each open, write, sync, rename, mkdir and unlink."""

    def __init__(self, monkeypatch):
        self._fails = None
        self._kept = {}
        self._wrap_python(monkeypatch)
        self._wrap_sqlite()

    @contextmanager
    def watched(self, fails):
        self._fails = fails
        try:
            yield
        finally:
            self._fails = None

    def _is_failing(self, what):
        fails, self._fails = self._fails, None  # it may use the disk itself
        try:
            return bool(fails and fails(what))
        finally:
            self._fails = fails

    def _step(self, what):
        if self._is_failing(what):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _wrap_python(self, monkeypatch):
        def failing(name, real):
            def call(*arguments, **more):
                self._step(name)
                return real(*arguments, **more)

            return call

        def opening(file, mode="r", *arguments, real=io.open, **more):
            self._step("open")
            stream = real(file, mode, *arguments, **more)
            return _FaultyWriter(stream, self._step) if "w" in mode else stream

        for name in ("open", "rename", "replace", "mkdir", "unlink"):
            monkeypatch.setattr(os, name, failing(name, getattr(os, name)))
        monkeypatch.setattr(os, "fsync", lambda handle: self._step("sync"))
        monkeypatch.setattr(io, "open", opening)
        monkeypatch.setattr(builtins, "open", opening)

    def _wrap_sqlite(self):
        self._library = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
        if not hasattr(self._library, "sqlite3_vfs_find"):
            pytest.skip("this Python hides SQLite's own functions")
        self._library.sqlite3_vfs_find.restype = POINTER(_Vfs)
        self._real = self._library.sqlite3_vfs_find(None)
        real_open = _OPEN(self._real.contents.open)

        def opening(vfs, name, file, flags, out):
            methods = c_void_p.from_address(file)
            if self._is_failing("SQLite's open"):
                methods.value = None
                return sqlite3.SQLITE_CANTOPEN
            result = real_open(ctypes.addressof(self._real.contents), name, file, flags, out)
            if methods.value:
                methods.value = self._wrapped(methods.value)
            return result

        self._open = _OPEN(opening)
        self._vfs = _Vfs.from_buffer_copy(self._real.contents)
        self._vfs.name, self._vfs.next, self._vfs.open = b"faulty", None, ctypes.cast(self._open, c_void_p)
        self._library.sqlite3_vfs_register(ctypes.byref(self._vfs), 1)

    def _wrapped(self, address):
        if address not in self._kept:
            methods = _Methods.from_buffer_copy(_Methods.from_address(address))
            real_write = _WRITE(methods.write)
            write = _WRITE(
                lambda *call: sqlite3.SQLITE_FULL if self._is_failing("SQLite's write") else real_write(*call)
            )
            sync = _SYNC(lambda *call: sqlite3.SQLITE_IOERR_FSYNC if self._is_failing("SQLite's sync") else 0)
            methods.write, methods.sync = (ctypes.cast(each, c_void_p) for each in (write, sync))
            self._kept[address] = methods, write, sync
        return ctypes.addressof(self._kept[address][0])

    def remove(self):
        self._library.sqlite3_vfs_unregister(ctypes.byref(self._vfs))
        self._library.sqlite3_vfs_register(self._real, 1)
        _REMOVED.append(self)


_REMOVED = []  # a connection that a failed test left open still calls into these
