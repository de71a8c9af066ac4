#!/usr/bin/env bash
# Usage: build.sh OUT_DIR. Builds the site of this kit in OUT_DIR/html, and prints the path of its first page.
# If WARPLAB_PROGRAM names the built program, the pictures of traces become the traces themselves.
set -euo pipefail

fail() { echo "$*" >&2 && exit 2; }

[[ $# -eq 1 && -n $1 ]] || fail "Usage: build.sh OUT_DIR"
for program in doxygen katex node python3; do
    command -v "$program" >/dev/null || fail "The site needs the program $program, which is not installed."
done
site=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
katex=$(dirname "$(readlink -f "$(command -v katex)")")/dist
out=$(readlink -m -- "$1")
[[ ! -e $out/html || -f $out/html/search-index.js ]] ||
    fail "$out/html is not an earlier site, and would be replaced. Name another folder."
{ mkdir -p "$out" && draft=$(mktemp -d "$out/draft.XXXXXX"); } || fail "Cannot write in $out."
trap 'rm -rf "$draft"' EXIT
cd "$draft"

mkdir -p html/fonts
cp --no-preserve=mode "$katex/katex.min.css" html/
cp --no-preserve=mode "$katex"/fonts/*.woff2 html/fonts/
cp --no-preserve=mode "$site"/{Doxyfile,layout.xml,site.css,search.js,search-box.html} .

# Later versions add a dark page and a second sidebar. Doxygen 1.9.4 refuses the options that turn them off.
doxygen -s -g - | sed -nE 's/^(HTML_COLORSTYLE) *=.*/\1 = LIGHT/p; s/^(PAGE_OUTLINE_PANEL) *=.*/\1 = NO/p' >>Doxyfile
# Each version of Doxygen needs its own header, so the search box goes into the one that it writes.
doxygen -w html header.html footer.html default.css Doxyfile
sed -i '/<div id="titlearea">/r search-box.html' header.html
echo "HTML_HEADER = header.html" >>Doxyfile
python3 -B "$site/assemble.py" "$site/../.." "$katex/katex.js"

rm -rf "$out/html"
mv html "$out/html"
echo "$out/html/index.html"
