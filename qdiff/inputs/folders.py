"""This module finds the OpenQASM files in a folder, and accounts for all else that is in it."""

from __future__ import annotations

import os
from collections import deque

from qdiff._text import counted

SUFFIXES = (".qasm", ".qasm2", ".qasm3", ".oq2", ".oq3")


class Search:
    """A search of a folder follows links, and takes each file and folder once."""

    def __init__(self, folder: str) -> None:
        self.files: list[str] = []
        self.unreadable: dict[str, OSError] = {}
        self._others = self._hidden_folders = self._repeats = 0
        self._seen: set[str] = set()
        # Links wait until the last, so that a file goes by its own name where it has one here.
        self._links: deque[os.DirEntry[str]] = deque()
        self._folders = [(folder, os.path.realpath(folder))]
        while self._folders or self._links:
            if self._folders:
                self._list(*self._folders.pop())
            else:
                link = self._links.popleft()
                self._take(link, os.path.realpath(link))

    @property
    def passed_over(self) -> str:
        """Returns words for what the search passed over, if it passed over anything."""
        kinds = [
            (self._others, "file", " (hidden, or without an OpenQASM suffix)"),
            (self._hidden_folders, "hidden folder", ""),
            (self._repeats, "link", " to what was already taken"),
        ]
        return ", ".join(counted(number, noun) + rest for number, noun, rest in kinds if number)

    def _list(self, folder: str, real: str) -> None:
        if not self._is_new(real):
            return
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
            for entry in entries:
                if entry.is_symlink():
                    self._links.append(entry)
                else:
                    self._take(entry, os.path.join(real, entry.name))
        except OSError as error:
            self.unreadable[folder] = error

    def _take(self, entry: os.DirEntry[str], real: str) -> None:
        is_hidden = entry.name.startswith(".")
        try:
            is_folder = entry.is_dir()
        except OSError as error:
            is_folder = False
            if isinstance(error, PermissionError) and not is_hidden:  # it may lead to circuits
                self.unreadable[entry.path] = error
                return
        if is_folder and is_hidden:
            self._hidden_folders += 1
        elif is_folder:
            self._folders.append((entry.path, real))
        elif is_hidden or not entry.name.lower().endswith(SUFFIXES):
            self._others += 1
        elif self._is_new(real):
            self.files.append(entry.path)

    def _is_new(self, real: str) -> bool:
        is_new = real not in self._seen
        self._seen.add(real)
        self._repeats += not is_new
        return is_new
