#!/bin/sh
# Puts the bundle that holds this script into the user's applications menu, and has it open projects.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/256x256/apps
mkdir -p "$data/applications" "$data/mime/packages" "$icons"
cp "$here/abbrev-curator.png" "$icons"
cp "$here/abbrev-curator.xml" "$data/mime/packages"
{
    grep -v '^Exec=' "$here/abbrev-curator.desktop"
    printf 'Exec="%s/abbrev-gui" %%F\n' "$here"
} >"$data/applications/abbrev-curator.desktop"
echo "Abbrev Curator is in the applications menu."
if update-mime-database "$data/mime" && update-desktop-database "$data/applications"; then
    echo "A double click on a project opens it."
else
    echo "For a double click to open a project, install shared-mime-info and desktop-file-utils," \
        "and run this again." >&2
fi
