"""A feedstock with job lists in the shapes that conda-smithy writes, made from its jobs' names."""

GITHUB = "feedstock/.github/workflows/conda-build.yml"
AZURE = "feedstock/.azure-pipelines/azure-pipelines-osx.yml"
README = "feedstock/README.md"
PIXI = "feedstock/pixi.toml"
FORGE = "feedstock/conda-forge.yml"
PINNING = "pinning/conda_build_config.yaml"


def github_entry(name, image="example/image", runner="ubuntu-latest", arguments=""):
    return f"""\
          - CONFIG: {name}
            DOCKER_IMAGE: {image}
            STORE_BUILD_ARTIFACTS: False
            UPLOAD_PACKAGES: True
            docker_run_args: {arguments}
            free_disk_space: skip
            os: ubuntu
            runs_on: ['{runner}']
            tools_install_dir: ~/miniforge3
"""


def github(entries):
    head = "on: push\njobs:\n  build:\n    strategy:\n      matrix:\n        include:\n"
    return head + "".join(entries) + "    steps:\n    - run: echo  # stays\n"


def azure_entry(name, image="macOS-15"):
    head = f"      ? {name}\n      : " if len(name) > 122 else f"      {name}:\n        "
    return f"{head}CONFIG: {name}\n        UPLOAD_PACKAGES: 'True'\n        VMIMAGE: {image}\n"


def azure(entries, tail=""):
    head = "jobs:\n- job: osx\n  strategy:\n    matrix:\n"
    return head + "".join(entries) + tail + "  timeoutInMinutes: 360\n"


def readme(names):
    rows = "".join(
        f"""<tr>
              <td>{name.strip("_")}</td>
              <td>
                <a href="link">
                  <img src="badge?b=main&jobName=osx&configuration=osx%20{name}" alt="variant">
                </a>
              </td>
            </tr>"""
        for name in names
    )
    heading = '<summary><a href="link"><img src="badge?b=main"></a></summary>\n'
    return f"{heading}<thead><tr><th>Variant</th></tr></thead>\n<tbody>{rows}\n</tbody>\nAbout\n"


def pixi(names):
    tasks = "".join(
        f'[tasks."{task}-{name}"]\ncmd = "{task} -m .ci_support/{name}.yaml"\n'
        for name in sorted(names, key=str.lower)
        for task in ("build", "inspect")
    )
    return f'[tasks.build]\ncmd = "build"\n{tasks}\n[environments]\n'


def lists_for(endings):
    """The lists of a feedstock that builds these jobs on linux-64 and on osx-64."""
    linux, osx = ([f"{os}_64_{ending}" for ending in sorted(endings)] for os in ("linux", "osx"))
    return {
        GITHUB: github(map(github_entry, linux)),
        AZURE: azure(map(azure_entry, osx)),
        README: readme(osx),
        PIXI: pixi(linux + osx),
    }


def set_up(place):
    """Up to date, with one job on each of the two platforms."""
    place.write({FORGE: "provider:\n  win_64: null\n"})
    place.call("render", "--write")
    place.write(lists_for([""]))
    assert "up to date: 2 job files and 4 job lists" in place.call("check").stdout


def texts(place, paths):
    return {path: (place / path).read_bytes().decode() for path in paths}
