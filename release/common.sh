# Sourced by the scripts that make downloads. They run in Bash on Linux, macOS and Windows, and install no system packages.
# shellcheck disable=SC2034  # The scripts use these variables.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

root=$PWD
dist=$root/dist
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
host=$(rustc --print host-tuple)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
mkdir -p "$dist"

# Each download is tried here, where nothing of the checkout can stand in for what it lacks.
outside=$(mktemp -d)
trap 'cd "$root"; rm -rf "$outside"' EXIT
