# Set-up that scripts/run, scripts/test and .ci/run share. It writes to stderr only.
# macOS has bash 3.2, so no mapfile, and no empty array under `set -u`.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
read -rd '' -a packages <"$root/scripts/debian-packages.txt" || true
read -rd '' -a conda_libraries <"$root/scripts/conda-libraries.txt" || true
# Where apt is absent, the compiler and the libraries come from conda-forge into this folder.
conda_env=$build/env

# Announces a step, with the time and the CPU time that the script's commands have used so far.
step() {
    local stat cpu=
    if [ -r /proc/$$/stat ]; then
        read -ra stat </proc/$$/stat
        cpu=", $(((stat[15] + stat[16]) / $(getconf CLK_TCK))) s of CPU"
    fi
    printf '\n== %s (at %d s%s)\n' "$1" "$SECONDS" "$cpu" >&2
}

# VARSOLVE_FROM_CONDA=1 passes over apt, and so does a build that began without it.
has_apt() {
    [ -z "${VARSOLVE_FROM_CONDA:-}" ] && [ ! -d "$conda_env/conda-meta" ] &&
        command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# Installs those of the named Debian packages that are missing. Without apt it does nothing.
install_missing() {
    has_apt || return 0
    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "Run this as root, then try again: apt-get install ${missing[*]}" >&2
            exit 2
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, and may not be one that the install needs.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# The command that makes conda environments, if this system has one.
conda_command() {
    local name
    for name in micromamba "${MAMBA_EXE:-mamba}" "${CONDA_EXE:-conda}"; do
        if command -v "$name"; then return; fi
    done
    command -v pixi
}

# conda_install PREFIX PACKAGE... installs from conda-forge, unless an earlier call has.
conda_install() {
    local prefix=$1 action=create package missing=() tool
    shift
    for package in "$@"; do
        grep -qsxF "$package" "$prefix/asked-for.txt" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    tool=("$(conda_command)") || {
        echo "Install micromamba, mamba, conda or pixi, then try again." >&2
        exit 2
    }
    if [ "${tool[0]##*/}" = pixi ]; then tool+=(exec micromamba); fi
    if [ -d "$prefix/conda-meta" ]; then action=install; fi
    echo "Installing from conda-forge into $prefix: ${missing[*]}" >&2
    "${tool[@]}" "$action" --yes --quiet --prefix "$prefix" --override-channels \
        --channel conda-forge "${missing[@]}" </dev/null >&2 || exit 2
    printf '%s\n' "${missing[@]}" >>"$prefix/asked-for.txt"
}

# Installs what the build and the tests need, and from conda-forge any further packages named. With
# no package manager at all, the build looks for what the system has.
install_build_needs() {
    if has_apt; then
        install_missing "${packages[@]}"
    elif [ -d "$conda_env/conda-meta" ] || conda_command >/dev/null; then
        local programs=(cmake cxx-compiler git make ninja pkg-config pytest)
        # The newest C library would give a program that older systems cannot run.
        case $(uname -sm) in
        "Linux x86_64") programs+=(sysroot_linux-64=2.28) ;;
        "Linux aarch64") programs+=(sysroot_linux-aarch64=2.28) ;;
        esac
        conda_install "$conda_env" "${programs[@]}" "${conda_libraries[@]}" "$@"
    fi
}

# Runs a command with the tools of $conda_env, if there is one. varsolve itself is run without
# them, since it looks for the pinning in the user's own environment.
with_tools() (
    if [ -d "$conda_env/conda-meta" ]; then
        export CONDA_PREFIX=$conda_env PATH=$conda_env/bin:$PATH
        set +eu
        for script in "$conda_env"/etc/conda/activate.d/*.sh; do
            # shellcheck source=/dev/null
            if [ -f "$script" ]; then source "$script" >&2; fi
        done
        # conda-forge brings its own libc++, so the one that macOS has sets no bounds.
        if [ "$(uname)" = Darwin ]; then export CXXFLAGS="$CXXFLAGS -D_LIBCPP_DISABLE_AVAILABILITY"; fi
    fi
    exec "$@"
)

say_what_to_install() {
    if ! has_apt && [ ! -d "$conda_env/conda-meta" ]; then
        echo "This system has no apt. Install micromamba, mamba, conda or pixi, and this script takes"
        echo "the rest from conda-forge. Or install what the system calls these Debian packages:"
        printf '  %s\n' "${packages[@]}"
    fi >&2
    exit 2
}

# Configures build/, with any further CMake arguments.
configure() {
    local options=(-DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DVARSOLVE_TESTS=ON)
    # An active conda environment has its own fmt, yaml-cpp and libsolv, which CMake would prefer.
    if has_apt; then options+=(-DCMAKE_PREFIX_PATH=/usr); fi
    if [ -d "$conda_env/conda-meta" ]; then
        options+=(-DCMAKE_PREFIX_PATH="$conda_env" -DCMAKE_FIND_FRAMEWORK=LAST)
        # CMake would keep the compiler and the libraries that it found before.
        if ! grep -qsF "$conda_env" "$build/CMakeCache.txt"; then options+=(--fresh); fi
    fi
    with_tools env CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build" --log-level=WARNING \
        "${options[@]}" "$@" </dev/null >&2 || say_what_to_install
}
