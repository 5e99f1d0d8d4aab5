# shellcheck shell=bash

# python_with NAME PACKAGE...: sets $prefix to a folder in the cache that has Python and these
# packages from conda-forge.
python_with() {
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/$1
  local wanted=(python=3.12 "${@:2}")
  [ "$(cat "$prefix/wanted" 2>/dev/null)" != "${wanted[*]}" ] || return 0
  command -v micromamba >/dev/null || { echo "$0: it needs micromamba" >&2 && return 1; }
  rm -rf "$prefix"
  micromamba create -y -q -p "$prefix" -c conda-forge "${wanted[@]}"
  echo "${wanted[*]}" >"$prefix/wanted"
}
