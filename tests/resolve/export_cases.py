"""One case for each rule of run exports and pins, written out in both recipe formats."""

import json
from dataclasses import dataclass, field

from small_channel import Package

FIRST_CHANNEL = [Package("shadowed", "1.0")]
SECOND_CHANNEL = [
    Package("shadowed", "2.0"),
    Package("needs-shadowed", depends=["shadowed 2.*"]),
    Package("libz", "1.5", exports={"weak": ["libz >=1.5,<2.0a0"]}, ending=".tar.bz2"),
    Package("libz", "2.1", exports={"weak": ["libz >=2.1,<3.0a0"]}),
    Package("plain", "3.4.5", build="h12_0"),
    Package("cc_linux-64", exports={"strong": ["libcc >=1"]}),
    Package("libcc", exports={"weak": ["libcc-extra"]}),
    Package("libcc-extra"),
    Package("strong-absent", exports={"strong": ["absent"]}),
    Package("strong-old-z", exports={"strong": ["libz <2"]}),
    Package("strong-glibc", exports={"strong": ["__glibc >=2.17"]}),
    Package("weak-absent", exports={"weak": ["absent", "plain"]}),
    Package("wrapper", depends=["weak-absent"]),
    Package("interpreter", exports={"weak": ["absent"], "noarch": ["plain"]}),
    Package("noarch-absent", exports={"noarch": ["absent"]}),
    Package("weak-limit", exports={"weak_constrains": ["libz <2"]}),
    Package("strong-limit", exports={"strong_constrains": ["libz <2"]}),
    Package("needs-old-z", depends=["libz <2"]),
    Package("windows-only", depends=["__win"], subdir="noarch"),
    Package("unix-only", depends=["__unix"], subdir="noarch"),
    Package("tracked", "1.0", exports={"weak": ["tracked 1.*"]}),
    Package("tracked", "2.0", exports={"weak": ["absent"]}, more={"track_features": "rare"}),
    Package("flavour", "1.0", ["libz <2"], {"weak": ["absent"]}, "z_old"),
    Package("flavour", "1.0", ["libz >=2"], {"weak": ["plain"]}, "a_new"),
]


@dataclass
class Output:
    """A spec may be a call, such as `pin_subpackage("lib", exact=True)`."""

    name: str = "demo"
    build: list = field(default_factory=list)
    host: list = field(default_factory=list)
    run: list = field(default_factory=list)
    test: list = field(default_factory=list)
    constraints: list = field(default_factory=list)
    exports: list = field(default_factory=list)
    ignore: list = field(default_factory=list)
    ignore_from: list = field(default_factory=list)
    noarch: bool = False
    merged: bool = False


@dataclass
class Case:
    """`fails` names the environment. `run` is what the last output gets, if it solves."""

    outputs: list
    fails: str = ""
    run: list = field(default_factory=list)
    # Where rattler-build has another result than conda-build.
    v1: "Case | None" = None
    config: str = ""


def one(fails="", gets=(), v1=None, config="", **lists):
    return Case([Output(**lists)], fails, list(gets), v1, config)


def result(fails="", gets=()):
    return Case([], fails, list(gets))


NEW_Z = "libz >=2.1,<3.0a0"
LIB = Output("lib", host=["libz 1.*"], exports=['pin_subpackage("lib")'])

CASES = {
    "weak-from-host": one(host=["libz"], gets=[NEW_Z]),
    "weak-follows-the-pin": one(host=["libz"], config="libz: ['1']", gets=["libz >=1.5,<2.0a0"]),
    "weak-against-run": one(host=["libz"], run=["needs-old-z"], fails="run"),
    "weak-not-from-build": one(build=["weak-absent"], host=["plain"]),
    "weak-from-build-with-no-host": one(build=["weak-absent"], fails="run", v1=result()),
    "not-from-an-indirect-package": one(host=["wrapper"]),
    "strong-from-build": one(
        build=['compiler("c")'],
        host=["plain"],
        config="c_compiler: [cc]",
        gets=["libcc >=1", "libcc-extra"],
        v1=result(gets=["libcc >=1"]),
    ),
    "strong-with-no-host": one(
        build=['compiler("c")'], config="c_compiler: [cc]", gets=["libcc >=1"]
    ),
    "strong-reaches-host": one(build=["strong-old-z"], host=["libz 2.*"], fails="host"),
    "strong-from-host": one(host=["strong-absent"], fails="run"),
    "strong-virtual-in-the-hash": one(
        build=["strong-glibc"], host=["plain"], gets=["__glibc >=2.17"]
    ),
    "noarch-takes-its-own-kind": one(host=["interpreter"], noarch=True, gets=["plain"]),
    "noarch-absent": one(host=["noarch-absent"], noarch=True, fails="run"),
    "noarch-kind-only-for-noarch": one(host=["noarch-absent"]),
    "noarch-drops-strong": one(build=["strong-old-z"], host=["plain"], noarch=True),
    "weak-constraint": one(host=["weak-limit"], run=["libz 2.*"], fails="run"),
    "weak-constraint-installs-nothing": one(host=["weak-limit"]),
    "weak-constraint-not-from-build": one(
        build=["weak-limit"], host=["plain"], run=["libz 2.*"], gets=["libz 2.*"]
    ),
    "strong-constraint": one(
        build=["strong-limit"], host=["plain"], test=["libz 2.*"], fails="test"
    ),
    "strong-constraint-spares-host": one(
        build=["strong-limit"], host=["libz 2.*"], ignore=["libz"]
    ),
    "own-constraint": one(constraints=["libz <2"], test=["libz 2.*"], fails="test"),
    "ignore-by-name": one(host=["weak-absent"], ignore=["absent"], gets=["plain"]),
    "ignore-names-the-export": one(host=["weak-absent"], ignore=["weak-absent"], fails="run"),
    "ignore-from": one(host=["weak-absent"], ignore_from=["weak-absent"]),
    "ignore-strong": one(build=["strong-absent"], host=["plain"], ignore=["absent"]),
    "pin-compatible": one(
        host=["plain"], run=['pin_compatible("plain")'], gets=["plain >=3.4.5,<4.0a0"]
    ),
    "pin-compatible-exact": one(
        host=["plain"],
        run=['pin_compatible("plain", exact=True)'],
        gets=["plain 3.4.5 h12_0"],
        v1=result(gets=["plain ==3.4.5 h12_0"]),
    ),
    "pin-compatible-conflicts": one(
        host=["libz"], ignore=["libz"], run=['pin_compatible("libz")', "needs-old-z"], fails="run"
    ),
    "pin-compatible-outside-host": one(
        host=["plain"], run=['pin_compatible("libz")'], fails="pin_compatible"
    ),
    "absent-in-build": one(build=["absent"], host=["plain"], fails="build"),
    "absent-in-test": one(host=["plain"], test=["absent"], fails="test"),
    "another-platform's-virtual": one(run=["windows-only"], fails="run"),
    "own-platform's-virtual": one(run=["unix-only"], gets=["unix-only"]),
    "strict-priority": one(host=["shadowed 2.*"], fails="host", v1=result()),
    "strict-priority-further-down": one(host=["needs-shadowed"], fails="host"),
    "track-features-lose": one(host=["tracked"], gets=["tracked 1.*"]),
    "newer-dependency-wins": one(host=["flavour"], gets=["plain"]),
    "merged-environments": one(build=["needs-old-z"], host=["libz 2.*"], merged=True, fails="host"),
    "own-output-exports": Case(
        [Output("lib", exports=["plain"]), Output(host=['pin_subpackage("lib", exact=True)'])],
        v1=result(gets=["plain"]),
    ),
    "own-output-pins-itself": Case(
        [LIB, Output(host=["lib"])], v1=result(gets=["lib >=1.0,<2.0a0"])
    ),
    "own-output-out-of-order": Case([Output(host=["lib"]), LIB], run=["libz >=1.5,<2.0a0"]),
    "own-output-conflicts": Case([LIB, Output(host=["lib", "libz 2.*"])], fails="host"),
    "own-output-pinned-exactly": Case(
        [
            Output("lib", build=["strong-glibc"], host=["plain"]),
            Output(run=['pin_subpackage("lib", exact=True)'], test=["absent"]),
        ],
        fails="test",
    ),
}


def listed(key, specs, opening, indent):
    lines = [f"{opening} {spec} }}}}" if "(" in spec else spec for spec in specs]
    return [f"{indent}{key}:", *(f"{indent}  - {line}" for line in lines)] if specs else []


def section(key, lines, indent):
    return [f"{indent}{key}:", *lines] if lines else []


def meta_output(output):
    def items(key, specs):
        return listed(key, specs, "{{", "  ")

    build = ["  number: 0", *items("run_exports", output.exports)]
    build += items("ignore_run_exports", output.ignore)
    build += items("ignore_run_exports_from", output.ignore_from)
    build += ["  noarch: generic"] * output.noarch + ["  merge_build_host: true"] * output.merged
    needs = [*items("build", output.build), *items("host", output.host), *items("run", output.run)]
    needs += items("run_constrained", output.constraints)
    test = [*items("requires", output.test), "  commands:", "    - echo"]
    return [*section("build", build, ""), *section("requirements", needs, ""), "test:", *test]


def v1_output(output):
    def items(key, specs, indent="  "):
        return listed(key, specs, "${{", indent)

    build = ["  number: 0", *["  noarch: generic"] * output.noarch]
    build += ["  merge_build_and_host_envs: true"] * output.merged
    needs = [*items("build", output.build), *items("host", output.host), *items("run", output.run)]
    needs += [*items("run_constraints", output.constraints), *items("run_exports", output.exports)]
    ignored = items("by_name", output.ignore, "    ")
    ignored += items("from_package", output.ignore_from, "    ")
    needs += section("ignore_run_exports", ignored, "  ")
    test = section("requirements", items("run", output.test, "      "), "    ")
    return [
        *section("build", build, ""),
        *section("requirements", needs, ""),
        *["tests:", "  - script: echo", *test],
    ]


def recipe_files(case, is_v1):
    def identity(name):
        return json.dumps({"name": name, "version": "1.0"})

    body = v1_output if is_v1 else meta_output
    if len(case.outputs) == 1:
        lines = [f"package: {identity('demo')}", *body(case.outputs[0])]
    else:
        lines = [f"{'recipe' if is_v1 else 'package'}: {identity('demo-split')}", "outputs:"]
        for output in case.outputs:
            first = f"package: {identity(output.name)}" if is_v1 else f"name: {output.name}"
            lines += [f"  - {first}", *(f"    {line}" for line in body(output))]
    files = {"recipe.yaml" if is_v1 else "meta.yaml": "\n".join(lines) + "\n"}
    if case.config:
        key, values = case.config.split(": ")
        name = "variants.yaml" if is_v1 else "conda_build_config.yaml"
        files[name] = f"{key}:\n  - {values.strip('[]')}\n"
    return files
