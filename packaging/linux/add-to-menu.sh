#!/bin/sh
# Adds Activation Lab to your applications menu, and lets it open .actlab files. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/activation-lab.desktop

mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps" "$data/mime/packages"
cat "$here/activation-lab.xml" >"$data/mime/packages/activation-lab.xml"
cat "$here/activation-lab.svg" >"$data/icons/hicolor/scalable/apps/activation-lab.svg"
# A desktop entry escapes a quoted argument, then the whole value.
program=$(printf %s "$here/activation-lab" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/activation-lab.desktop"
    printf 'Exec="%s" --no-console %%f\n' "$program"
} >"$entry"
# A system without these tools has no use for their lists.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
echo "Added $entry. Delete that file to take it off the menu."
