#!/usr/bin/env bash
# Copies GraphiQL, web-vitals and the fonts, with their licences, from npm packages.
# They are checked in so that building Gridfold needs no node. To update one, change its version
# here and run this script.
set -euo pipefail
static="$(cd "$(dirname "$0")" && pwd)/static"
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

# vendor PACKAGE FOLDER NAME FILE...
vendor() {
  local package=$1 folder=$static/$2 name=$3
  shift 3
  rm -rf package
  tar xzf "$(npm pack --silent "$package")"
  cp package/LICENSE* "$folder/$name-licence.txt"
  for file in "$@"; do cp "package/$file" "$folder/$name.${file##*.}"; done
}

# These major versions ship UMD files, which a page can load without a JavaScript bundler.
vendor graphiql@3.9.0 playground/vendor graphiql graphiql.min.js graphiql.min.css
vendor graphql-ws@5.16.2 playground/vendor graphql-ws umd/graphql-ws.min.js
vendor react@18.3.1 playground/vendor react umd/react.production.min.js
vendor react-dom@18.3.1 playground/vendor react-dom umd/react-dom.production.min.js
vendor web-vitals@6.2.3 scripts/vendor web-vitals dist/web-vitals.js
vendor @fontsource-variable/figtree@5.3.0 fonts figtree files/figtree-latin-wght-normal.woff2
vendor @fontsource/fraunces@5.3.0 fonts fraunces files/fraunces-latin-600-normal.woff2

# The letters of English and French, which `unicode-range` in 2-elements.css lists again. A browser
# fetches the whole font only for a page that has others.
core=20-7e,a0,ab,b7,bb,c0,c9,d7,e0,e2,e7-eb,ee,ef,f4,f9,fb,153,2013,2014,2019,201c,201d,2026,202f,2212
python3 -m venv venv
venv/bin/pip install --quiet fonttools==4.69.1 brotli==1.2.1
for font in "$static"/fonts/{figtree,fraunces}; do
  venv/bin/pyftsubset "$font.woff2" --unicodes=$core --layout-features+=tnum --flavor=woff2 --output-file="$font-core.woff2"
done
