"""Runs a snapshot's commands, each on a fresh copy of its files, and writes down what they do."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .failing_channel import serve_channel
from .folded_json import folded
from .inputs import Files, input_files, read_files, write_files
from .snapshot import CHECKOUT, TITLE, Snapshot

PROGRAM = Path(os.environ.get("VARSOLVE_PROGRAM", CHECKOUT / "build/varsolve")).resolve()
FAILING_CHANNEL = "$FAILING_CHANNEL"
TIME_LIMIT = 60


def _block(heading: str, content: bytes) -> str:
    text = content.decode(errors="backslashreplace")
    if short := folded(text):
        return f"[{heading}, folded]\n{short}"
    if text and not text.endswith("\n"):
        return f"[{heading}, without a last newline]\n{text}\n"
    return f"[{heading}]\n{text}"


def _changes(before: Files, after: Files) -> Iterator[str]:
    for name in sorted(before | after):
        if name not in after:
            yield f"[deleted {name}]\n"
        elif before.get(name) != after[name]:
            yield _block(f"wrote {name}", after[name])


def _transcript(command: str, root: Path, files: Files) -> str:
    name, *arguments = shlex.split(command)
    if name != "varsolve":
        raise ValueError(f"`{command}` does not start with varsolve")
    done = subprocess.run(
        [PROGRAM, *arguments],
        cwd=root,
        # No pinning, cache or setting of the user's may reach the program.
        env={"HOME": str(root.with_name("home")), "CONDA_REMOTE_BACKOFF_FACTOR": "0"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=TIME_LIMIT,
    )
    streams = {"stderr": done.stderr, "stdout": done.stdout}
    blocks = [_block(stream, content) for stream, content in streams.items() if content]
    changes = _changes(files, read_files(root, root))
    return "".join([f"[exit {done.returncode}]\n", *blocks, *changes])


def _transcript_with_failing_channel(command: str, root: Path, files: Files) -> str:
    """A first run fills the cache, and the second finds the server down."""
    with serve_channel(files) as server:
        command = command.replace(FAILING_CHANNEL, server.url)
        _transcript(command, root, files)
        server.fails = True
        return _transcript(command, root, files).replace(server.url, FAILING_CHANNEL)


def _record_command(command: str, files: Files) -> str:
    run = _transcript_with_failing_channel if FAILING_CHANNEL in command else _transcript
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / "work"
        write_files(files, root)
        transcript = run(command, root, files).replace(str(root), "$PWD")
    if TITLE.search(transcript):
        raise ValueError(f"`{command}` prints a line that would start a section")
    return transcript


def record(snapshot: Snapshot) -> Snapshot:
    """The snapshot with the outputs that the program gives now."""
    files = input_files(snapshot)
    sections = [
        replace(section, body=_record_command(section.command, files))
        if section.command
        else section
        for section in snapshot.sections
    ]
    return replace(snapshot, sections=sections)
