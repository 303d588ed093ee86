"""This module makes small git repositories."""

import subprocess

from qdiff.commands.changes.checkout import Sides


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def committed(folder, files):
    """Commits the files to the branch `main` of a new repository."""
    write(folder, files)
    author = "-c", "user.name=test", "-c", "user.email=test@example.com"
    for arguments in (["init", "-b", "main"], ["add", "-A"], [*author, "commit", "-m", "Base"]):
        subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True)
    return folder


def sides_of(folder, base, edits):
    sides = Sides(folder)
    write(sides.base, base)
    write(sides.new, base | edits)
    return sides


def contents(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}
