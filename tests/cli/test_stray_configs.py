"""`ignored-config`: files under a name, or in a folder, where nothing reads them."""

import pytest
from place import MIGRATOR, PINNING, RECIPE, shared

PINS = "zlib:\n  - 1.3\n"
CONFIG = "recipe/conda_build_config.yaml"
MIGRATORS = ".ci_support/migrations"

STRAY_CONFIGS = {
    "recipe/conda_build_config.yml": CONFIG,
    "recipe/conda-build-config.yaml": CONFIG,
    "recipe/Conda_Build_Config.YAML": CONFIG,
    "recipe/conda_biuld_config.yaml": CONFIG,
    "recipe/conda_build_config.yaml.txt": CONFIG,
    "recipe/conda_build_config.ymal": CONFIG,
    "recipe/conda_build_config": CONFIG,
    "recipe/cbc.yaml": CONFIG,
    "recipe/variants.yml": CONFIG,
    "conda_build_config.yaml": CONFIG,
    ".ci_support/conda_build_config.yaml": CONFIG,
    "conda-forge.yaml": "conda-forge.yml",
    "conda_forge.yml": "conda-forge.yml",
    "recipe/conda-forge.yml": "conda-forge.yml",
    ".varsolve.yml": ".varsolve.yaml",
    "varsolve.yaml": ".varsolve.yaml",
    "recipe/.varsolve.yaml": ".varsolve.yaml",
    "recipe/meta.yml": "recipe/meta.yaml",
    "recipe/recipe.yaml": "recipe/meta.yaml",
    "meta.yaml": "recipe/meta.yaml",
}
STRAY_MIGRATORS = [
    f"{MIGRATORS}/open.yml",
    f"{MIGRATORS}/open",
    f"{MIGRATORS}/.open.yaml",
    f"{MIGRATORS}/open.yaml.txt",
    f"{MIGRATORS}/new/open.yaml",
    ".ci_support/open.yaml",
    ".ci_support/migration/open.yaml",
    "ci_support/migrations/open.yaml",
    "migrations/open.yaml",
    "recipe/migrations/open.yaml",
    "recipe/.ci_support/migrations/open.yaml",
    "recipe/open.yaml",
    "open.yaml",
]


def strays(place, *flags):
    findings = place.findings(*flags)
    return {each["file"]: each["notes"][0] for each in findings if each["rule"] == "ignored-config"}


def test_the_shared_case(place):
    case = shared("faults/ignored-yml-files")
    said = place.run("lint", case / "feedstock", "--pinning", case / "pinning").stdout
    assert "warning[ignored-config]: nothing reads recipe/conda_build_config.yml" in said
    assert "warning[ignored-config]: nothing reads .varsolve.yml" in said


@pytest.mark.parametrize("path", STRAY_CONFIGS)
def test_a_config_that_nothing_reads(place, path):
    place.write({f"feedstock/{path}": PINS})
    assert f" {STRAY_CONFIGS[path]} " in f" {strays(place)[path]} "


@pytest.mark.parametrize("path", STRAY_MIGRATORS)
def test_a_migrator_that_nothing_reads(place, path):
    place.write({f"feedstock/{path}": "\ufeff" + MIGRATOR.replace("\n", "\r\n")})
    assert strays(place) == {path: f"rename it to {MIGRATORS}/open.yaml"}


def test_a_feedstock_whose_conda_forge_yml_is_misnamed(place):
    (place / "feedstock/conda-forge.yml").rename(place / "feedstock/conda-forge.yaml")
    assert strays(place) == {"conda-forge.yaml": "rename it to conda-forge.yml"}


def test_a_misnamed_recipe_is_named_in_the_error(place):
    (place / "feedstock/recipe/meta.yaml").rename(place / "feedstock/recipe/meta.yml")
    assert "nothing reads recipe/meta.yml" in place.call("render", expect=2).stderr
    bare = place.run("render", "feedstock/recipe", "--bare", expect=2)
    assert "nothing reads recipe/meta.yml" in bare.stderr


def test_files_with_another_use_are_left_alone(place):
    files = {
        "azure-pipelines.yml": PINS,
        "recipe/environment.yml": PINS,
        "recipe/metal.yaml": PINS,
        "recipe/conda_build_config.yaml.bak": PINS,
        "recipe/tests/conda_build_config.yaml": PINS,
        f"{MIGRATORS}/README.md": MIGRATOR,
        f"{MIGRATORS}/open.yaml.disabled": MIGRATOR,
        "recipe/huge.yaml": "#" * (5 << 20),
        # As in the pinning's own feedstock.
        "recipe/migrations/open.yaml": MIGRATOR,
        "recipe/build.sh": "cp migrations/*.yaml $PREFIX\ncp $RECIPE_DIR/variant.yaml .\n",
        "recipe/variant.yaml": PINS,
        "cbc.yaml": PINS,
        "conda_build_config.yaml": PINNING,
        "migrations/open.yaml": MIGRATOR,
    }
    place.write({f"feedstock/{path}": text for path, text in files.items()})
    (place / "feedstock/conda-forge.yaml").symlink_to("conda-forge.yml")
    (place / "feedstock/outside.yaml").symlink_to("../pinning/migrations/open.yaml")
    flags = ["-m", "feedstock/cbc.yaml", "--pinning=feedstock/conda_build_config.yaml"]
    assert place.findings(*flags) == []


def test_a_project_with_a_bare_recipe_may_build_in_other_ways(place):
    (place / "feedstock/conda-forge.yml").unlink()
    names = ["conda_build_config.yaml", "recipe/variant_config.yaml", "recipe/recipe.yaml"]
    place.write({f"feedstock/{name}": RECIPE for name in names})
    assert strays(place) == {}
    place.write({"feedstock/recipe/conda_build_config.yml": PINS})
    assert list(strays(place)) == ["recipe/conda_build_config.yml"]
