"""Channels of a few packages, with archives that conda and rattler-build can install."""

import hashlib
import io
import json
import tarfile
import zipfile
from dataclasses import dataclass, field


@dataclass
class Package:
    name: str
    version: str = "1.0"
    depends: list = field(default_factory=list)
    exports: dict = field(default_factory=dict)
    build: str = "0"
    subdir: str = "linux-64"
    ending: str = ".conda"
    more: dict = field(default_factory=dict)

    @property
    def stem(self):
        return f"{self.name}-{self.version}-{self.build}"


def zstd(body):
    """A Zstandard frame of stored blocks."""
    size = 1 << 16
    blocks = [body[at : at + size] for at in range(0, len(body), size)] or [b""]
    frame = b"\x28\xb5\x2f\xfd\xa0" + len(body).to_bytes(4, "little")
    for number, block in enumerate(blocks, 1):
        frame += (len(block) << 3 | (number == len(blocks))).to_bytes(3, "little") + block
    return frame


def tar(files, mode="w"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            entry.mtime = 1_700_000_000
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def archive_of(package, record):
    info = {
        "info/index.json": json.dumps(record),
        "info/files": "",
        "info/paths.json": '{"paths": [], "paths_version": 1}',
    }
    if package.exports:
        info["info/run_exports.json"] = json.dumps(package.exports)
    if package.ending == ".tar.bz2":
        return tar(info, "w:bz2")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, body in {
            "metadata.json": b'{"conda_pkg_format_version": 2}',
            f"pkg-{package.stem}.tar.zst": zstd(tar({})),
            f"info-{package.stem}.tar.zst": zstd(tar(info)),
        }.items():
            archive.writestr(zipfile.ZipInfo(name), body)
    return packed.getvalue()


def channel_files(packages, with_run_exports=False):
    """Each file of the channel, by its path."""
    files = {}
    for subdir in {"linux-64", "noarch", *(package.subdir for package in packages)}:
        index = {"info": {"subdir": subdir}, "packages": {}, "packages.conda": {}}
        exports = json.loads(json.dumps(index))
        for package in packages:
            if package.subdir != subdir:
                continue
            record = {
                "name": package.name,
                "version": package.version,
                "build": package.build,
                "build_number": 0,
                "depends": package.depends,
                "subdir": subdir,
                "timestamp": 1_700_000_000_000,
                **({"noarch": "generic"} if subdir == "noarch" else {}),
                **package.more,
            }
            name = package.stem + package.ending
            body = files[f"{subdir}/{name}"] = archive_of(package, record)
            section = "packages.conda" if package.ending == ".conda" else "packages"
            index[section][name] = record | {
                "size": len(body),
                "md5": hashlib.md5(body).hexdigest(),
                "sha256": hashlib.sha256(body).hexdigest(),
            }
            exports[section][name] = {"run_exports": package.exports}
        files[f"{subdir}/repodata.json"] = json.dumps(index).encode()
        if with_run_exports:
            files[f"{subdir}/run_exports.json"] = json.dumps(exports).encode()
    return files


def write_files(folder, files):
    for name, body in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(body if isinstance(body, bytes) else body.encode())
    return folder
