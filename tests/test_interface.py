"""What programs may rely on. A change that fails here breaks them."""

import dataclasses
import gc
import json
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

import abbrev_core
from abbrev_core import AbbrevError, Extractor, Project, cli

ROOT = Path(__file__).parents[1]
TEXT = "The intensive care unit (ICU) logs BMI."
FLAGS = {
    "extract": {"--model", "--jobs", "-o", "--format", "--text-column"},
    "expand": {"--library", "--method", "--rewrite", "-o"},
    "import": {"--curator", "--complete", "--format", "--text-column"},
    "export": {"--format", "--include", "--curator", "-o"},
    "evaluate": {"--model", "--folds", "--json"},
    "agreement": {"--json"},
    "train": set(),
    "fetch": set(),
    "assign": set(),
    "merge": set(),
    "release": set(),
}


@pytest.mark.parametrize("name", FLAGS)
def test_commands_keep_their_flags(name):
    command = cli.main.get_command(click.Context(cli.main), name)
    assert FLAGS[name] <= {flag for parameter in command.params for flag in parameter.opts}


def test_public_names_and_fields():
    names = {"AbbrevError", "Document", "Extractor", "Mention", "Pair", "Project", "Step"}
    assert all(getattr(abbrev_core, name) for name in names)
    [pair] = Extractor.load().extract(TEXT)
    assert dataclasses.astuple(pair)[:5] == (
        "ICU",
        "intensive care unit",
        (25, 28),
        ((4, 23),),
        "suggested",
    )
    assert Extractor.load("hmm").extract_many([TEXT, ""])[0][0].forms == pair.forms


def test_a_project_from_python(tmp_path):
    source, path, out = tmp_path / "in.jsonl", tmp_path / "p.abbrev", tmp_path / "out.jsonl"
    pair = {"short_span": [25, 28], "long_spans": [[4, 23]], "status": "accepted"}
    source.write_text(json.dumps({"id": "a", "text": TEXT, "pairs": [pair]}))
    with Project.create(path) as project:
        assert project.import_file(source, curator="first", complete=True) == []
        assert project.train() == 2
        assert project.export(out) == 1
    assert json.loads(out.read_text())["pairs"][0]["curator"] == "first"
    assert Extractor.load(path).extract(TEXT)[0].short_form == "ICU"
    with pytest.raises(AbbrevError, match="already exists"):
        Project.create(path)


def test_the_window_starts_without_the_heavy_libraries():
    code = "import sys, abbrev_gui.shell.window; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert "abbrev_gui.shell.window" in loaded.stdout.split()
    assert not {"numba", "pandas", "pyqtgraph", "lxml", "bs4"} & set(loaded.stdout.split())


@pytest.mark.parametrize(
    "doc", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_docs_name_only_files_and_flags_that_exist(doc):
    text = doc.read_text("utf-8")
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", text)
    assert [target for target in targets if not (doc.parent / target).exists()] == []
    for page, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", text):
        headings = re.findall(
            r"^#+ (.*)", (doc.parent / (page or doc.name)).read_text("utf-8"), re.M
        )
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    for name, rest in re.findall(r"(?:^|`)abbrev ([a-z]+)([^`\n|#]*)", text, re.MULTILINE):
        command = cli.main.get_command(click.Context(cli.main), name)
        flags = {flag for p in command.params for flag in (*p.opts, *p.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= flags | {"--help"}


def test_the_manuals_index_lists_every_page():
    listed = re.findall(r"\]\((.*)\)", (ROOT / "docs/index.md").read_text("utf-8"))
    assert {"index.md", *listed} == {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("enabled", [True, False])
def test_extraction_leaves_the_garbage_collector_as_it_was(enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        Extractor.load().extract_many([TEXT])
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
