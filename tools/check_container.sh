#!/usr/bin/env bash
# Builds the Dockerfile with buildah and runs the image. Needs root, but no container engine or registry.
#
#   tools/check_container.sh BASE [ARGUMENT ...]
#
# BASE is a local image with Python 3.11 or later, and any further arguments go to `buildah bud`.
set -euo pipefail
base=${1:?usage: $0 BASE [ARGUMENT ...]}
shift
cd "$(dirname "$0")/.."
export BUILDAH_ISOLATION=chroot STORAGE_DRIVER=${STORAGE_DRIVER:-vfs}

image=wordkin-check-$$ scratch=$(mktemp -d) container='' server=''

clean_up() {
  [ -z "$server" ] || kill "$server" || true
  wait
  [ -z "$container" ] || buildah rm "$container" >/dev/null
  buildah rmi "$image" >/dev/null 2>&1 || true
  rm -rf "$scratch"
}
trap clean_up EXIT

check() {
  if "${@:2}"; then
    echo "ok: $1"
  else
    echo "FAILED: $1" >&2
    cat "$scratch/log" >&2
    exit 1
  fi
}
fails() { ! "$@" 2>/dev/null; }
says() { grep -q "$1" <<<"$("${@:2}" 2>&1)"; }
free_port() { python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'; }

# One of the image's commands, with a NUL after each word.
configured() {
  buildah inspect --type image "$image" | python3 -c "
import json, sys
config = json.load(sys.stdin)['Docker']['config']
print(*$1, sep='\0', end='\0')"
}

buildah bud --pull-never --format docker --build-arg "BASE=$base" --tag "$image" "$@" .
mapfile -d '' entry_point < <(configured "config['Entrypoint'] + config['Cmd']")
mapfile -d '' health_check < <(configured "config['Healthcheck']['Test'][1:]")
container=$(buildah from --pull-never "$image")
root=$(buildah mount "$container")
install -d -o 10001 -g 10001 "$scratch/cache" "$scratch/models"
touch "$scratch/log"

# buildah has no flag for a read-only root, so the image's folders are mounted over themselves, read-only.
mounts=(--volume "$scratch/cache:/cache" --volume "$scratch/models:/models")
for folder in home opt run/lock tmp usr var; do
  [ ! -d "$root/$folder" ] || mounts+=(--volume "$root/$folder:/$folder:ro")
done

# The container shares this machine's network, so its server stays on loopback.
port=$(free_port) metrics_port=$(free_port) token=check-$RANDOM$RANDOM
inside() {
  buildah run "${mounts[@]}" "$container" -- env WORDKIN_HOST=127.0.0.1 "WORDKIN_PORT=$port" \
    "WORDKIN_METRICS_PORT=$metrics_port" "WORDKIN_SERVER=127.0.0.1:$port" "WORDKIN_TOKEN=$token" "$@"
}
writable() {
  inside find / -regex '/\(dev\|proc\|sys\)' -prune -o ! -type l -writable -print 2>/dev/null | sort | xargs
}

check "the user is not root" test "$(inside id -u)" = 10001
check "only the two mounts can be written" test "$(writable)" = "/cache /models"
check "the health check fails with no server" fails inside "${health_check[@]}"

inside sh -c 'echo $$ >/cache/pid && exec "$@"' sh "${entry_point[@]}" 2>"$scratch/log" &
job=$!
for _ in $(seq 600); do
  [ ! -s "$scratch/cache/pid" ] || server=$(cat "$scratch/cache/pid")
  grep -q '"ready"' "$scratch/log" && break
  sleep 0.2
done
check "the health check passes" inside "${health_check[@]}"
check "an RPC is answered" says Zahn inside wordkin score tooth Zahn
inside wordkin induce - --save-as example <examples/english-german.tsv >/dev/null
check "a model is saved in the volume" test -s "$scratch/models/example.json"
check "nothing is compiled" fails grep -q Compiling "$scratch/log"
check "the token is needed" says "bearer token" inside env -u WORDKIN_TOKEN wordkin score tooth Zahn
kill "$server" && server=''
check "SIGTERM ends it cleanly" wait "$job"
