"""The answers of `pins` and of --channel that rest on the solver."""

import pytest
from small_channel import Package, channel_files, write_files

TOOLKITS = [Package("cuda-version", version) for version in ("11.8", "12.0", "12.4", "12.6")]


def pin(varsolve, packages, *arguments):
    write_files(varsolve.folder / "channel", channel_files([*TOOLKITS, *packages]))
    (row,) = varsolve.json("pins", *arguments, "--channel=channel")[1]["pins"]
    return row["last_supported"], row["last_available"]


def test_a_build_for_the_cpu_is_none_for_a_cuda(varsolve):
    packages = [
        Package("torch", "2.5", ["cuda-version >=11.8,<12"], build="cuda118"),
        Package("torch", "2.6", ["core * cuda118"], build="cuda118"),
        Package("core", depends=["cuda-version >=11.8,<12"], build="cuda118"),
        Package("torch", "2.7", ["cuda-version >=12.6,<13"], build="cuda126"),
        Package("torch", "2.7", build="cpu"),
    ]
    assert pin(varsolve, packages, "torch", "--cuda=11.8") == (None, "2.6")


@pytest.mark.parametrize("name", ["gcc", "gxx_linux-64"])
@pytest.mark.parametrize(("cuda", "major"), [("11.8", "11"), ("12.4", "12"), ("12.6", "13")])
def test_a_compiler_stops_where_nvcc_does(varsolve, name, cuda, major):
    packages = [Package(name, f"{version}.4.0") for version in range(10, 16)]
    assert pin(varsolve, packages, name, f"--cuda={cuda}") == (major, f"{major}.4.0")


@pytest.mark.parametrize(
    ("host", "needs", "code"),
    [
        ("", ">=12.6,<13", 0),
        ("", ">=11.8,<12", 1),
        ("    - cuda-version {{ cuda_compiler_version }}\n", ">=12.6,<13", 1),
    ],
)
def test_host_may_get_a_later_cuda_unless_the_recipe_holds_it(varsolve, host, needs, code):
    recipe = (
        "package: {name: demo, version: '1'}\nrequirements:\n"
        "  build:\n    - {{ compiler('cuda') }}\n  host:\n    - lib 2\n"
    )
    config = "cuda_compiler:\n  - cuda-nvcc\ncuda_compiler_version:\n  - '12.0'\n"
    files = {"demo/meta.yaml": recipe + host, "demo/conda_build_config.yaml": config}
    write_files(varsolve.folder, files)
    packages = [*TOOLKITS, Package("lib", "2", [f"cuda-version {needs}"])]
    write_files(varsolve.folder / "channel", channel_files(packages))
    flags = ["--pinning=none", "--platform=linux-64", "--channel=channel"]
    assert varsolve.run("lint", "demo", *flags).returncode == code
