# shellcheck shell=bash
# What the scripts here share. Tools are installed under BOXMEND_TOOLS, outside the checkout.

tools=${BOXMEND_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/boxmend-tools}
export PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1

step() { printf '\n=== %s (at %d s)\n' "$1" "$SECONDS"; }

# install_once NAME VERSION COMMAND...: puts the tool's bin first on PATH. Unless this version of it
# is there, the command installs it first, in $prefix.
install_once() {
  local prefix=$tools/$1 version=$2
  shift 2
  if [[ $(cat "$prefix/.complete" 2>/dev/null) != "$version" ]]; then
    rm -rf "$prefix"
    "$@"
    echo "$version" >"$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

# from_conda NAME PACKAGE...
from_conda() {
  install_once "$1" "${*:2}" micromamba create -q -y -p "$tools/$1" -c conda-forge "${@:2}"
}

# from_pypi NAME REQUIREMENTS_FILE
from_pypi() { install_once "$1" "$(cat "$2")" make_venv "$tools/$1" "$2"; }

make_venv() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --requirement "$2"
}

from_debian() {
  if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u) != installed ]]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
  fi
}

# need_rust_target TARGET: makes `cargo` one that can build for it. That is the present one if it
# has the target, or else conda-forge's, or else the present one after `rustup target add`.
need_rust_target() {
  if [[ -d $(rustc --print target-libdir --target "$1") ]]; then
    return
  elif command -v micromamba >/dev/null; then
    from_conda rust rust=1.96 \
      rust-std-{wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin}=1.96
  else
    rustup target add "$1"
  fi
}

# Sets BOXMEND to an optimised build, unless it names a binary already.
need_boxmend() {
  if [[ -z ${BOXMEND:-} ]]; then
    cargo build --release --locked --bin boxmend
    BOXMEND=${CARGO_TARGET_DIR:-target}/release/boxmend
  fi
  BOXMEND=$(realpath "$BOXMEND")
  export BOXMEND
}
