#!/usr/bin/env bash
# Runs a command beside a local PostgreSQL, whose URL it gets as GRIDFOLD_DATABASE_URL.
#
#   scripts/postgres.sh DATA_DIR COMMAND...     keeps the data in DATA_DIR
#   scripts/postgres.sh --throwaway COMMAND...  removes the data afterwards
#
# The server listens only on a socket in a private folder, so it needs no port and no password.
set -euo pipefail

bin=$(find /usr/lib/postgresql/*/bin -name initdb 2>/dev/null | sort -V | tail -n 1 || true)
bin=${bin:-$(command -v initdb || true)}
if [[ -z $bin ]]; then
  echo "PostgreSQL's initdb was not found. Run scripts/setup.sh postgres." >&2
  exit 1
fi
bin=$(dirname "$bin")

run=$(mktemp -d /tmp/gridfold-postgres.XXXXXX)
data=$(if [[ $1 == --throwaway ]]; then echo "$run/data"; else mkdir -p "$1" && cd "$1" && pwd; fi)
shift
mkdir -p "$data"

# PostgreSQL refuses to run as root.
as_owner=(env)
if [[ $EUID == 0 ]]; then
  owner=$(id -un postgres 2>/dev/null || echo nobody)
  chown "$owner" "$run" "$data"
  as_owner=(setpriv --reuid "$owner" --regid "$(id -g "$owner")" --clear-groups)
fi
pg() { (cd / && "${as_owner[@]}" "$bin/$1" "${@:2}" </dev/null >/dev/null); }

stop() {
  if [[ -S $run/.s.PGSQL.5432 ]]; then pg pg_ctl stop -D "$data" -m fast; fi
  rm -rf "$run"
}
trap stop EXIT

if [[ ! -f $data/PG_VERSION ]]; then
  pg initdb -D "$data" -U gridfold --auth trust --encoding UTF8 --locale C --no-sync
fi
pg pg_ctl start -D "$data" -l "$run/log" -o "-c listen_addresses= -k $run -p 5432 -N 300" ||
  { cat "$run/log" >&2 && exit 1; }

GRIDFOLD_POSTGRES_DATA=$data GRIDFOLD_DATABASE_URL="postgres://gridfold@localhost:5432/postgres?host=$run" "$@"
