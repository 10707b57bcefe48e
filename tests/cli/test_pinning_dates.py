"""Which pinning is taken, how old it is said to be, and when `render --write` believes it."""

import json
import os
import shutil
import tarfile

import pytest
from place import MIGRATOR, PINNING

DONE = "feedstock/.ci_support/migrations/done.yaml"
RERENDER = "MNT: Re-rendered with conda-smithy 3.54.1 and conda-forge-pinning "


def install(place, folder, version, zlib="1.2", listed=()):
    files = [f"share/conda-forge/migrations/{name}" for name in ("open.yaml", *listed)]
    record = f"conda-meta/conda-forge-pinning-{version}-hd8ed1ab_0.json"
    place.write(
        {
            f"{folder}/conda_build_config.yaml": PINNING.replace("1.2", zlib),
            f"{folder}/{files[0]}": MIGRATOR,
            f"{folder}/{record}": json.dumps({"files": files}),
        }
    )


def chosen(place):
    done = place.run("render", "feedstock", "--format=json", CONDA_PREFIX=place / "env")
    result = json.loads(done.stdout)
    return os.path.relpath(result["pinning"], place.root), result.get("pinning_date")


def download(place, committed):
    """`pinning update` from git's archive of a commit of that day."""
    place.commit("pinning", date=committed)
    place.git("pinning", "archive", "--prefix=top/", "-o", "../p.tar.gz", "HEAD")
    place.run("pinning", "update", "--from", "p.tar.gz")


def test_the_newest_of_the_installed_and_the_cached_wins(place):
    install(place, "env", "2023.05.01.10.00.00")
    assert chosen(place) == ("env", "2023-05-01T10:00:00Z")
    download(place, "2022-01-01")
    assert chosen(place)[0] == "env"
    download(place, "2024-01-01")
    assert chosen(place) == (".cache/varsolve/pinning", "2024-01-01T00:00:00Z")
    place.write(
        {
            ".cache/conda-smithy/conda_build_config.yaml": PINNING,
            ".cache/conda-smithy/conda-forge-pinng-version": "2025.02.03.04.05.1",
        }
    )
    assert chosen(place) == (".cache/conda-smithy", "2025-02-03T04:05:01Z")


def test_a_download_without_a_date_beats_an_old_install_and_deletes_nothing(place):
    install(place, "env", "2023.05.01")
    with tarfile.open(place / "p.tar", "w") as archive:
        archive.add(place / "pinning", "pinning")
    place.run("pinning", "update", "--from", "p.tar")
    assert chosen(place) == (".cache/varsolve/pinning", None)
    rerendered(place, RERENDER + "2021.01.01")
    assert "date is unknown" in place.run("render", "feedstock", "--write").stderr


def test_a_conda_package_keeps_its_date_in_the_cache(place):
    index = {"name": "conda-forge-pinning", "version": "2024.03.04.05.06.07"}
    place.write({"pinning/info/index.json": json.dumps(index)})
    archive = shutil.make_archive(place / "package", "bztar", place / "pinning")
    assert "with 1 migrator" in place.run("pinning", "update", "--from", archive).stdout
    assert chosen(place)[1] == "2024-03-04T05:06:07Z"


def test_the_age_is_said(place):
    install(place, "env", "2023.05.01.10.00.00")
    said = place.run("lint", "feedstock", CONDA_PREFIX=place / "env").stderr
    assert "(of 2023-05-01, " in said
    assert " days old)" in said
    shutil.rmtree(place / "env/conda-meta")
    assert "(of unknown age)" in place.run("lint", "feedstock", CONDA_PREFIX=place / "env").stderr


def rerendered(place, message, date="2026-01-01"):
    place.call("render", "--write")
    place.write({DONE: "migrator_ts: 1500000000\nzlib:\n  - 9\n"})
    place.commit("feedstock", message, date)


def write(place, pinning="pinning"):
    """Whether the finished migrator is still there, and what was said."""
    done = place.run("render", "feedstock", "--write", "--pinning", pinning)
    return (place / DONE).exists(), done.stdout + done.stderr


@pytest.mark.parametrize(
    ("message", "committed", "version", "is_kept"),
    [
        (RERENDER + "2024.06.01.12.00.00", "2026-01-01", "2024.06.01.12.00.00", False),
        (RERENDER + "2024.06.01.12.00.00", "2026-01-01", "2024.06.01.11.59.59", True),
        (
            "MNT: Re-rendered with conda-smithy 3.1.2 and pinning 2018.05.07",
            "",
            "2018.06.01",
            False,
        ),
        (f"Squash\n\n* {RERENDER}2024.01.01\n* {RERENDER}2024.06.01", "", "2024.03.01", True),
        ("rerender by hand", "2024-06-01", "2024.05.31", True),
        ("rerender by hand", "2024-06-01", "2024.06.02", False),
    ],
)
def test_the_pinning_must_be_as_new_as_the_last_rerender(
    place, message, committed, version, is_kept
):
    rerendered(place, message, committed or "2026-01-01")
    place.write({"feedstock/README.md": "A later commit is no rerender."})
    place.commit("feedstock", date="2026-06-01")
    install(place, "env", version)
    kept, said = write(place, "env")
    assert kept == is_kept
    assert ("older than the last rerender" if is_kept else "deleted 1 finished migrator") in said


def test_a_rerender_that_changes_no_job_file_counts(place):
    rerendered(place, RERENDER + "2022.01.01")
    place.commit("feedstock", RERENDER + "2024.01.01")
    install(place, "env", "2023.01.01")
    assert write(place, "env")[0]


def test_a_checkout_has_the_date_of_its_commit(place):
    rerendered(place, RERENDER + "2024.01.01")
    place.commit("pinning", date="2023-01-01")
    assert write(place)[0]
    place.commit("pinning", date="2025-01-01")
    assert not write(place, "pinning/conda_build_config.yaml")[0]


def test_an_unknown_date_keeps_the_migrator_and_succeeds(place):
    rerendered(place, RERENDER + "2024.01.01")
    # A pinning that is copied into a project may be any amount older than the commit.
    place.git(".", "init")
    place.git(".", "add", "pinning")
    place.git(".", "commit", "--message=copy")
    kept, said = write(place)
    assert kept
    assert "warning[migrator-kept]: kept done.yaml, because the pinning's date is unknown" in said
    assert "up to date" not in said

    install(place, "env", "2025.01.01")
    shutil.rmtree(place / "feedstock/.git")
    kept, said = write(place, "env")
    assert kept
    assert "last rerender is unknown" in said


def test_a_migrator_that_is_newer_than_the_pinning_is_kept(place):
    rerendered(place, RERENDER + "2022.01.01")
    place.write({DONE: "migrator_ts: 1700000000.5\nzlib:\n  - 9\n"})
    install(place, "env", "2023.01.01")
    kept, said = write(place, "env")
    assert kept
    assert "older than its migrator_ts" in said


def test_a_pinning_that_is_not_whole_deletes_nothing(place):
    rerendered(place, RERENDER + "2022.01.01")
    install(place, "env", "2023.01.01", listed=["done.yaml"])
    assert "not whole" in write(place, "env")[1]
    place.write({"env/share/conda-forge/migrations/done.yaml": ""})
    assert "cut short" in write(place, "env")[1]
    place.commit("pinning", date="2023-01-01")
    (place / "pinning/migrations/open.yaml").unlink()
    assert "not whole" in write(place)[1]
    assert (place / DONE).exists()


@pytest.mark.parametrize("folder", ["pinning/migrations", "feedstock/.ci_support/migrations"])
def test_a_migrations_folder_that_leads_nowhere_stops_the_command(place, folder):
    rerendered(place, RERENDER + "2022.01.01")
    shutil.rmtree(place / folder)
    (place / folder).symlink_to("migrations")
    assert "migrations" in place.call("render", "--write", expect=2).stderr


@pytest.mark.parametrize("mode", [0o000, 0o111, 0o444])
@pytest.mark.parametrize("folder", ["pinning/migrations", "feedstock/.ci_support/migrations"])
def test_a_migrations_folder_without_permission_stops_the_command(place, folder, mode):
    rerendered(place, RERENDER + "2022.01.01")
    place.drop_privileges()
    (place / folder).chmod(mode)
    said = place.call("render", "--write", expect=2).stderr
    (place / folder).chmod(0o755)
    assert "Permission denied" in said
    assert (place / DONE).exists()
