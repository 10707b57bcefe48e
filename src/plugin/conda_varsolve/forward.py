"""Passes a command on to the varsolve program, with conda's channels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from conda.base.context import context
from conda.common.path import url_to_path
from conda.models.channel import Channel

from .program import note, run_varsolve

CHANNEL_COMMANDS = ("solve", "lint", "pins")
OVERRIDE_CHANNELS = "--override-channels"
HELP_FLAGS = ("-h", "--help")

HELP = f"""
Under conda:
  build RECIPE [ARGUMENTS]  Run conda-build on the solved matrix only.
  {OVERRIDE_CHANNELS}       Do not ask conda's channels in solve, lint and pins.
"""


def configured_channels() -> Iterator[Channel]:
    """Each of conda's channels, with a name such as `defaults` expanded."""
    for name in context.channels:
        channel = Channel(name)
        yield from getattr(channel, "channels", [channel])


def channel_place(channel: Channel) -> str | None:
    """The channel as --channel takes it; None if it is not to be had."""
    url: str = channel.urls(with_credentials=True, subdirs=["noarch"])[-1].removesuffix("/noarch")
    if channel.scheme != "file":
        return None if context.offline else url
    folder: str = url_to_path(url)
    # conda's `local` stands for several folders, of which few exist.
    return folder if any(Path(folder).glob("*/repodata.json*")) else None


def channel_flags() -> list[str]:
    flags = []
    for channel in configured_channels():
        if place := channel_place(channel):
            note(f"asking conda's channel {channel.base_url} ({OVERRIDE_CHANNELS} leaves it out)")
            flags.append(f"--channel={place}")
        elif channel.scheme != "file":
            note(f"conda is offline, so its channel {channel.base_url} is left out")
    return flags


def conda_flags(arguments: Sequence[str]) -> list[str]:
    """What conda's configuration adds to a command that can ask channels."""
    flags = ["--offline"] if context.offline and "--offline" not in arguments else []
    if context.plugins.varsolve_use_channels and OVERRIDE_CHANNELS not in arguments:
        flags += channel_flags()
    return flags


def forward(arguments: Sequence[str]) -> int:
    if not arguments or arguments[0] in HELP_FLAGS:
        code = run_varsolve(["--help"])
        print(HELP, end="")
        return code
    command, *rest = arguments
    if command in CHANNEL_COMMANDS and not any(flag in rest for flag in HELP_FLAGS):
        rest = conda_flags(rest) + rest
    # A job has channels of its own, which conda's must not replace.
    if command == "resolve" and context.offline and "--offline" not in rest:
        rest.append("--offline")
    return run_varsolve([command, *(word for word in rest if word != OVERRIDE_CHANNELS)])
