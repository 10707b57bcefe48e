"""Every writer leaves a read-only file alone, and keeps a file's owner and mode."""

import os

import pytest
from place import CONFIG, NOBODY, REPEATED

JOB = "feedstock/.ci_support/linux_64_.yaml"
WRITERS = {
    "fix": (["lint", "--fix"], CONFIG),
    "write": (["render", "--write"], JOB),
    "out": (["render", "--out=feedstock/.ci_support"], JOB),
    "configs": (["solve", "--emit-configs=feedstock/.ci_support"], JOB),
}
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")


@pytest.fixture(params=WRITERS)
def writer(place, request):
    """A call, and the file that it would change."""
    place.write({CONFIG: REPEATED, JOB: "zlib:\n- '0'\n"})
    call, path = WRITERS[request.param]
    return call, place / path


@pytest.mark.parametrize("is_folder", [False, True])
def test_what_is_read_only_is_left_alone(place, writer, is_folder):
    call, path = writer
    locked = path.parent if is_folder else path
    locked.chmod(0o555)
    before = place.files()
    done = place.call(*call, expect=2)
    locked.chmod(0o755)
    assert "is read-only" in done.stderr
    assert place.files() == before
    if "--fix" in call:
        assert "not fixed: error[repeated-key]" in done.stderr


def test_a_read_only_file_is_not_deleted_and_nothing_else_is_written(place):
    place.write({JOB: "zlib:\n- '0'\n", "feedstock/.ci_support/linux_64_old.yaml": "a: [1]\n"})
    (place / "feedstock/.ci_support/linux_64_old.yaml").chmod(0o444)
    before = place.files()
    assert "cannot delete" in place.call("render", "--write", expect=2).stderr
    assert place.files() == before


def test_the_owner_and_the_mode_stay(place, writer):
    call, path = writer
    if os.geteuid() == 0:
        os.chown(path, NOBODY, NOBODY - 1)
    path.chmod(0o2750)
    old, text = path.stat(), path.read_text()
    place.call(*call)
    new = path.stat()
    assert path.read_text() != text
    assert (new.st_uid, new.st_gid, new.st_mode) == (old.st_uid, old.st_gid, old.st_mode)


@as_root
@pytest.mark.parametrize("mode", [0o644, 0o666])
def test_the_file_of_another_user_is_not_taken_over(place, writer, mode):
    call, path = writer
    place.drop_privileges()
    os.chown(path, 0, 0)
    path.chmod(mode)
    before = place.files()
    place.call(*call, expect=2)
    assert place.files() == before
