# Sourced by every step: it stops at the first failure, works in the repository's root, and finds the installed tools.
# shellcheck disable=SC2034  # The scripts use these variables.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# Tools are kept outside the clone, so that they last between runs.
tools=${MAZEWRIGHT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/mazewright-tools}
export PATH=$tools/bin:$PATH
mkdir -p "$tools"

fail() {
  echo "error: $*" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

# Steps run side by side, and apt takes one at a time.
apt_install() {
  local as_root=sudo
  if [ "$(id -u)" = 0 ]; then as_root=; fi
  flock "$tools/apt.lock" $as_root apt-get update -qq
  flock "$tools/apt.lock" $as_root apt-get install -y -qq "$@"
}

# has_tool NAME VERSION
has_tool() {
  [ "$("$1" --version 2>/dev/null)" = "$1 $2" ]
}

# build_tool NAME VERSION. Optimising it would take far longer than it ever runs.
build_tool() {
  CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off \
    cargo install --locked --force --root "$tools" "$1@$2"
}

# Puts Node 20.19 or later on the PATH.
node_tools() {
  export PATH=$tools/node/bin:$PATH
  if ! has npm || [ "$(printf '%s\n' v20.19 "$(node --version)" | sort --version-sort | head -n 1)" != v20.19 ]; then
    has micromamba || fail "Node 20.19 or later is missing: install it or micromamba, and run this again"
    micromamba create -y -q -p "$tools/node" -c conda-forge "nodejs=22"
  fi
}

# conda_tool PROGRAM PACKAGE... Puts a program from conda-forge on the PATH, unless it is there.
conda_tool() {
  export PATH=$PATH:$tools/$1/bin
  if ! has "$1"; then
    has micromamba || fail "$1 is missing: install it or micromamba, and run this again"
    flock "$tools/conda.lock" micromamba create -y -q -p "$tools/$1" -c conda-forge "${@:2}"
  fi
}

# Puts the .NET SDK on the PATH. Version 8 is the last that builds for .NET Standard 2.1 without a registry.
dotnet_tools() {
  export PATH=$PATH:$tools/dotnet/lib/dotnet
  conda_tool dotnet dotnet-sdk=8
  DOTNET_ROOT=$(dirname "$(realpath "$(command -v dotnet)")")
  export DOTNET_ROOT DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  # Its build servers would outlive the script, and no package comes from a registry.
  export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false NuGetAudit=false
}

# Puts a Python with the packages of python/requirements-dev.txt on the PATH.
python_tools() {
  if ! [ -x "$tools/python/bin/pip" ]; then
    python3 -c "import ensurepip" 2>/dev/null || apt_install python3 python3-venv
    python3 -m venv "$tools/python"
  fi
  export PATH=$tools/python/bin:$PATH
  pip install --quiet --disable-pip-version-check --requirement python/requirements-dev.txt
}
