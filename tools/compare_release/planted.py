"""Corpus feedstocks with one seeded slip each, as the script plant-mistakes makes them."""

import argparse
import importlib.util
import subprocess
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, NoReturn

from tools.bench.corpus import read_corpus

from .cases import Case


def _load_script(path: Path) -> Any:  # noqa: ANN401
    loader = SourceFileLoader("plant_mistakes", str(path))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    # From its text, so that no __pycache__ appears beside the script.
    exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    return module


def _stop_before_judging(*_arguments: object) -> NoReturn:
    raise subprocess.SubprocessError


def plant(seeds: range, shared: Path, folder: Path) -> list[Case]:
    """Writes the broken feedstocks into `folder`/SEED."""
    script = _load_script(shared / "tools/plant-mistakes")
    # try_seed() keeps the broken tree before it first runs varsolve, and gives up if that fails.
    script.Varsolve.run = _stop_before_judging
    corpus = read_corpus(shared / "corpus")
    trees = {case.feedstock.parent: script.read_tree(case.feedstock) for case in corpus.values()}
    options = argparse.Namespace(corpus=shared / "corpus", varsolve=Path(), keep=folder)
    cases = []
    for seed in seeds:
        slip = script.try_seed(seed, trees, options, folder / "work")
        name = f"planted/{seed}-{slip.kind}-{slip.case}"
        cases.append(Case(name, folder / str(seed), corpus[slip.case].pinning))
    return cases
