#!/usr/bin/env bash
# Runs each Go fuzz target for a time, one after another, as go test can fuzz only one.
#
#   fuzz.sh DURATION [PACKAGE...]
set -euo pipefail
cd "$(dirname "$0")/.."

duration=${1:?usage: fuzz.sh DURATION [PACKAGE...]}
shift

# go test lists a package's targets, and then names the package.
targets=$(go test -list '^Fuzz' "${@:-./...}" | awk '
	/^Fuzz/ { names[n++] = $1 }
	/^ok/ { for (i = 0; i < n; i++) print $2, names[i]; n = 0 }')

while read -r package target; do
	[ -n "$target" ] || continue
	echo "fuzzing $target of $package"
	go test -run '^$' -fuzz "^$target\$" -fuzztime "$duration" "$package" </dev/null
done <<<"$targets"
