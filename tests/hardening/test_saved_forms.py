"""A file gives the same result however an editor has saved it, unless conda-smithy refuses it."""

import pytest

from tools.bench.fleet import write_files
from tools.bench.hostile import KINDS, sound_files

FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "trailing tab": lambda text: text.replace("\n", "\t\n"),
    "no last newline": lambda text: text.rstrip("\n"),
    "all at once": lambda text: "\ufeff" + text.replace("\n", " \r\n").rstrip("\r\n"),
}
# conda-smithy parses these as they are, with a scanner that takes no tab at the end of a line.
REFUSE_TABS = ("conda-forge.yml", "recipe.yaml", "variants.yaml", "/migrations/")


@pytest.mark.parametrize("kind", KINDS)
def test_the_saved_form_changes_no_result(varsolve, tmp_path, kind):
    files = sound_files(kind)

    def results(text):
        write_files(files | {kind: text}, tmp_path)
        runs = [varsolve(tmp_path, command, "--format", "json") for command in ("solve", "lint")]
        return [(run.returncode, run.stdout) for run in runs]

    clean = results(files[kind])
    assert '"no-three"' in clean[0][1]
    assert results("") != clean, "the file must count for something"
    for name, form in FORMS.items():
        found = results(form(files[kind]))
        if name == "trailing tab" and any(part in kind for part in REFUSE_TABS):
            assert all(code == 1 and "has a tab" in out for code, out in found)
        else:
            assert found == clean, name
