#!/bin/sh
# Adds the wfrpdesk in this folder to your menu, and has it open .wfrp files. With --remove, takes it out again.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/wfrpdesk.desktop
type=$data/mime/packages/wfrpdesk.xml
icon=$data/icons/hicolor/scalable/apps/wfrpdesk.svg

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$type" "$icon"
else
    mkdir -p "${entry%/*}" "${type%/*}" "${icon%/*}"
    cp "$here/wfrpdesk.xml" "$type"
    cp "$here/wfrpdesk.svg" "$icon"
    # A desktop entry is unescaped twice: as a value, and then as a command line.
    program=$(printf %s "$here/wfrpdesk" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    { grep -v '^Exec=' "$here/wfrpdesk.desktop"; printf 'Exec="%s" %%f\n' "$program"; } >"$entry"
fi
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo Done.
