import ast
from importlib.util import find_spec
from pathlib import Path

from abbrev_core.extraction.kernels.compiler import SOURCES


def imported_files(source):
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("abbrev_core.extraction"):
            module = find_spec(node.module)
            for alias in node.names:
                inner = module.submodule_search_locations and find_spec(
                    f"{node.module}.{alias.name}"
                )
                yield Path((inner or module).origin)


def test_the_cache_key_covers_every_file_that_kernels_import():
    imported = {file for source in SOURCES for file in imported_files(source)}
    assert imported and imported <= set(SOURCES)
