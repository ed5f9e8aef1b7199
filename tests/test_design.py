"""The direction of imports, as the map in docs/editing.md draws it."""

import ast
import subprocess
import sys
import tomllib
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parent.parent
PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("prfkit", "course")
    for path in (ROOT / folder).rglob("*.py")
}
BASE = {"mathematics", "inputs", "labels", "text"}
MAY_IMPORT = {
    "text": set(),
    "labels": {"text"},
    "inputs": {"labels", "text"},
    "mathematics": BASE,
    "plots": BASE,
    "files": BASE,
    "exercises": BASE | {"plots", "widgets"},
    "coursework": BASE | {"exercises"},
    "report": BASE | {"files", "plots"},
    "widgets": BASE | {"files", "plots", "report"},
    "cli": BASE | {"files", "report"},
}
OFFERED_TO_COURSE = {f"prfkit.{part}" for part in MAY_IMPORT} | {
    "prfkit",
    "prfkit.exercises.bank",
    "prfkit.exercises.families",
    "prfkit.exercises.record",
    "prfkit.widgets.script",
    "prfkit.plots.picture",
    "prfkit.cli.trust",
    "prfkit.plots.style",
    "prfkit.text.cells",
    "prfkit.text.writing",
    "prfkit.arithmetic",  # released answer keys import these three
    "prfkit.curves",
    "prfkit.labels",
}


@cache
def imports(module):
    """What it imports, inside functions too."""
    path = PATHS[module]
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    found = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                found.append(inner if (inner := f"{source}.{alias.name}") in PATHS else source)
    return found


def part_of(module):
    name = f"{module}.".split(".")[1]
    is_folder = name and (ROOT / "prfkit" / name / "__init__.py").exists()
    return name if is_folder or name == "labels" else "mathematics"


def test_no_import_runs_in_a_circle():
    graph = {module: set(imports(module)) & set(PATHS) for module in PATHS}
    assert set(TopologicalSorter(graph).static_order()) == set(PATHS)  # raises CycleError


def test_each_part_imports_only_the_parts_below_it():
    wrong = [
        (module, other)
        for module in PATHS
        if module.startswith("prfkit.") and module != "prfkit.__main__"
        for other in imports(module)
        if other in PATHS
        and (
            other.startswith("course")
            or part_of(other) not in MAY_IMPORT[part_of(module)] | {part_of(module)}
        )
    ]
    assert wrong == []


def test_the_formulas_know_nothing_of_what_is_built_on_them():
    used = {x for x in imports("prfkit.counts") if x in PATHS and part_of(x) == "mathematics"}
    assert used == {"prfkit.arithmetic"}


def test_the_course_uses_only_what_prfkit_offers():
    used = {x for module in PATHS if module.startswith("course") for x in imports(module)}
    assert {x for x in used if x.startswith("prfkit")} - OFFERED_TO_COURSE == set()


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needed = project["project"]["dependencies"]
    optional = [
        x for xs in project["project"].get("optional-dependencies", {}).values() for x in xs
    ]
    providers = packages_distributions()
    for folder, listed in ("prfkit", optional), ("course", project["dependency-groups"]["course"]):
        declared = {line.split(">")[0].lower() for line in needed + listed}
        for module in (x for x in PATHS if x.startswith(folder)):
            names = {x.split(".")[0] for x in imports(module)}
            own = project["dependency-groups"]["models"] * (module == "course.record_models")
            for name in names - sys.stdlib_module_names - {"prfkit", "course"}:
                given_by = {x.lower().replace("_", "-") for x in providers.get(name, [name])}
                assert given_by & {*declared, *own}, name


def test_importing_prfkit_loads_no_library_but_numpy():
    code = (
        "import sys, numpy; before = set(sys.modules); import prfkit; "
        "new = {name.split('.')[0] for name in set(sys.modules) - before}; "
        "print(new - sys.stdlib_module_names - {'numpy'})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=120)
    assert loaded.strip() == "{'prfkit'}"
