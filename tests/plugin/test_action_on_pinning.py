"""The GitHub action in the pinning's own repository."""

import shutil

import pytest

WHO = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")


@pytest.fixture
def review(user):
    """Commits `edit` of the example's pinning, and runs the action on a clone with no history."""
    example = user.checkout / "examples/pinning-change"
    repository = user.home / "pinning"
    shutil.copytree(example / "main", repository / "recipe")

    def commit():
        for words in (["init"], ["add", "--all"], [*WHO, "commit", "--message=change"]):
            user.run("git", *words, cwd=repository)
        return user.run("git", "rev-parse", "HEAD", cwd=repository).stdout.strip()

    def run(edit, expect, **inputs):
        inputs = {
            "mode": "pinning",
            "base": commit(),
            "feedstocks": example / "feedstocks",
        } | inputs
        edit(repository / "recipe")
        commit()
        user.run("git", "clone", "--depth=1", f"file://{repository}", "work")
        summary = user.home / "summary.md"
        summary.write_text("")
        done = user.run(
            user.checkout / "packaging/action/run",
            cwd=user.home / "work",
            expect=expect,
            GITHUB_STEP_SUMMARY=summary,
            **{f"INPUT_{name.upper()}": value for name, value in inputs.items()},
        )
        return done.stdout, summary.read_text()

    return run


def add_migrator(recipe):
    (recipe / "migrations/zlib2.yaml").write_text("migrator_ts: 1760000000\nzlib:\n  - 2\n")


def test_the_summary_has_the_jobs_that_go(review):
    _, summary = review(lambda recipe: (recipe / "migrations/python314.yaml").unlink(), expect=0)
    assert "migrator-not-folded-in" in summary
    assert "2 jobs lost" in summary


@pytest.mark.parametrize("inputs", [{}, {"base": ""}])
def test_a_new_error_is_annotated_and_fails(review, inputs):
    log, _ = review(add_migrator, expect=1, **inputs)
    assert "file=recipe/migrations/zlib2.yaml,line=1" in log


@pytest.mark.parametrize("inputs", [{"base": "0" * 40}, {"mode": "pining"}])
def test_what_was_not_reviewed_fails(review, inputs):
    log, _ = review(add_migrator, expect=2, **inputs)
    assert log.startswith("::error::varsolve")


def test_a_link_is_not_followed(review):
    log, _ = review(lambda recipe: (recipe / "migrations/a.yaml").symlink_to("libpng17.yaml"), 2)
    assert "is a link" in log
