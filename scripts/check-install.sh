#!/usr/bin/env bash
# Installs Saltgate as a stranger would, from the archive in dist and by go install in a clone, and
# has each serve a real model: outside the checkout, with an empty home, as an ordinary user.
set -euo pipefail
cd "$(dirname "$0")/.."

model=HuggingFaceTB/SmolLM2-135M-Instruct
commit=$(git rev-parse HEAD)
work=$(mktemp -d)
chmod 755 "$work"
server=
trap '[ -z "$server" ] || { kill "$server"; wait "$server"; } || true; rm -rf "$work"' EXIT

fail() {
	echo "check-install: $*" >&2
	exit 1
}

# Of the environment, only what it takes to reach the hub and conda-forge is passed on.
stranger=(env -i "PATH=/usr/local/bin:/usr/bin:/bin")
for name in HF_ENDPOINT SSL_CERT_FILE CONDA_SSL_VERIFY MAMBA_SSL_VERIFY MAMBA_EXE CONDA_EXE HTTPS_PROXY https_proxy NO_PROXY no_proxy; do
	[ -z "${!name:-}" ] || stranger+=("$name=${!name}")
done
[ -n "${MAMBA_EXE:-}" ] || stranger+=("MAMBA_EXE=$(command -v micromamba || true)")
[ "$(id -u)" != 0 ] || stranger=(setpriv --reuid 65534 --regid 65534 --clear-groups "${stranger[@]}")

# field NAME prints a string of the JSON object on standard input.
field() { sed -n "s/.*\"$1\": *\"\([^\"]*\)\".*/\1/p"; }

check() {
	local home=$work/home-$1 log=$work/$1.log ready reply
	mkdir "$home"
	[ "$(id -u)" != 0 ] || chown 65534:65534 "$home"
	local saltgate=("${stranger[@]}" "HOME=$home" "$2")
	cd "$home"
	[ "$("${saltgate[@]}" version --json | field commit)" = "$commit" ] || fail "$1: saltgate version doesn't name $commit"

	mkfifo "$work/$1.out"
	"${saltgate[@]}" up --json --model "$model" --listen 127.0.0.1:0 --control-listen 127.0.0.1:0 >"$work/$1.out" 2>"$log" &
	server=$!
	read -r ready <"$work/$1.out" || fail "$1: up ended: $(tail -n 3 "$log")"
	reply=$(curl --silent --show-error "$(field url <<<"$ready")/v1/chat/completions" -H "Authorization: Bearer $(field api_key <<<"$ready")" \
		-d '{"model":"'$model'","temperature":0,"max_tokens":24,"messages":[{"role":"user","content":"What is the capital of France?"}]}')
	[[ $reply == *Paris* ]] || fail "$1: the reply was $reply"
	"${saltgate[@]}" audit >/dev/null
	kill "$server"
	wait "$server"
	server=
	echo "$1: $(field content <<<"$reply")"
}

archives=(dist/saltgate-*-"$(go env GOOS)-$(go env GOARCH)".tar.gz)
[ -f "${archives[0]}" ] || fail "dist has no archive for this machine; run make release"
mkdir "$work/archive"
tar -xzf "${archives[0]}" -C "$work/archive" --strip-components 1

git clone --quiet "file://$PWD" "$work/clone"
GOBIN=$work/installed go install -C "$work/clone" -buildvcs=auto ./cmd/saltgate # Go's default, whatever GOFLAGS says
rm -rf "$work/clone"

check archive "$work/archive/saltgate"
check go-install "$work/installed/saltgate"
