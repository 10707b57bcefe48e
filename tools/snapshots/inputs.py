"""The files that a snapshot's commands run on."""

from pathlib import Path

from .snapshot import CHECKOUT, SNAPSHOTS, Snapshot

Files = dict[str, bytes]


def read_files(folder: Path, root: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(root)): path.read_bytes() for path in paths}


def write_files(files: Files, root: Path) -> None:
    root.mkdir()
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def _base_files(base: str | None) -> Files:
    if base is None:
        return {}
    if base == "examples":
        return read_files(CHECKOUT / base, CHECKOUT)
    return input_files(Snapshot.read(SNAPSHOTS / "bases" / f"{base}.txt"))


def input_files(snapshot: Snapshot) -> Files:
    files = _base_files(snapshot.setting("base"))
    for section in snapshot.sections:
        if section.command:
            continue
        verb, _, names = section.title.rpartition(": ")
        for name in names.split(", "):
            if verb == "":
                files[name] = section.body.encode()
            elif verb == "append":
                files[name] += section.body.encode()
            elif verb == "delete":
                del files[name]
            else:
                raise ValueError(f"-- {section.title} --: write `append:`, `delete:` or neither")
    return files
