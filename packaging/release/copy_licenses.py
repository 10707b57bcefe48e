"""usage: copy_licenses.py PREFIX FOLDER PACKAGE...

Copies the licences of those of the packages that the conda environment has.
"""

import json
import shutil
import sys
from pathlib import Path


def main(prefix: str, folder: str, *names: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path in Path(prefix, "conda-meta").glob("*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        if record["name"] not in names:
            continue
        target = Path(folder, record["name"])
        target.mkdir(exist_ok=True)
        (target / "SPDX").write_text(f"{record['license']}\n", encoding="utf-8")
        texts = Path(record["extracted_package_dir"], "info/licenses")
        if texts.is_dir():
            shutil.copytree(texts, target, dirs_exist_ok=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
