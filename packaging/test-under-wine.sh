#!/usr/bin/env bash
# Runs the commands and the core's tests with a Windows Python, under Wine.
# Needs Debian's wine and wine64, micromamba, and `python3 packaging/bootstrap.py install`.
# Arguments go to pytest in the place of the usual folders.
set -euo pipefail
cd "$(dirname "$0")/.."
home=${ABBREV_WINE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/abbrev-curator/wine}
python=$home/python
uv=$(command -v uv || echo .venv/bin/uv)

[ -f "$python/python.exe" ] ||
    micromamba create --quiet --yes --platform win-64 -p "$python" -c conda-forge python=3.11
"$uv" pip install --quiet --target "$python/Lib/site-packages" --python-version 3.11 \
    --python-platform x86_64-pc-windows-msvc -c packaging/constraints.txt --reinstall-package \
    abbrev-curator ".[test]"

export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"
export WINEPATH="Z:$python;Z:$python/Library/bin"
unset PYTHONPATH ABBREV_DATA_DIR
# Wine 8 poses as Windows 7, on which Python's process pools hang.
wine winecfg -v win10 </dev/null >/dev/null 2>&1
# Python under Wine needs pipes, not a terminal or a file, as its standard streams.
windows() { true | wine "$python/python.exe" "$@" 2>&1 | cat; }

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
abbrev() { windows -m abbrev_core "$@"; }
abbrev compile
abbrev import "Z:$work/p.abbrev" resources/examples.jsonl --curator Łucja --complete
abbrev train "Z:$work/p.abbrev"
abbrev agreement "Z:$work/p.abbrev"
abbrev export "Z:$work/p.abbrev" >"$work/gold"
grep -q Łucja "$work/gold"
abbrev expand resources/examples.jsonl >"$work/expanded"
grep -q "body mass index" "$work/expanded"

# Qt, python-calamine and rpds do not load under Wine 8, so the tests that need them are left out.
[ $# -gt 0 ] || set -- tests/cli tests/extraction tests/expansion tests/mining tests/listing tests/project tests/test_released_formats.py
windows -m pytest -q -p no:pytest-qt -p no:cacheprovider -o faulthandler_timeout=300 "$@"
