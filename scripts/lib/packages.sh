# shellcheck shell=sh
# Debian's packages for each job, and a function that installs the missing ones. Sourced.

# shellcheck disable=SC2034  # The lists are used by the scripts that source this file.
{
  program_packages="g++ cmake ninja-build pkg-config libasio-dev libprotobuf-dev protobuf-compiler
    libspdlog-dev libfmt-dev libsqlitecpp-dev libsqlite3-dev libcli11-dev libexpected-dev
    nlohmann-json3-dev libssl-dev libutf8proc-dev libicu-dev libncurses-dev libboost-dev
    libwebsocketpp-dev prometheus-cpp-dev libtomlplusplus-dev libqrencode-dev libpq-dev
    libseccomp-dev libsodium-dev libpugixml-dev libarchive-dev bubblewrap"
  # Many have a Node.js from elsewhere, which Debian's would conflict with.
  command -v npm >/dev/null 2>&1 || program_packages="$program_packages nodejs npm"
  test_packages="libgtest-dev libgmock-dev libbenchmark-dev libvterm-dev python3 python3-protobuf
    default-jdk-headless postgresql"
  ci_packages="git xz-utils ccache clang-19 libclang-rt-19-dev lld-19 clang-format-19
    shellcheck flake8 mypy mypy-protobuf python3-typeshed chromium nginx-light openssl prometheus
    systemd dpkg-dev file groff-base man-db zsh pybind11-dev python3-dev haproxy pgbouncer
    chromium-headless-shell webkit2gtk-driver xvfb fonts-noto-cjk"
}

# install_packages LIST...: each list is names separated by white space.
install_packages() {
  # shellcheck disable=SC2048,SC2086  # The lists are to be split.
  set -- $*
  if ! command -v apt-get >/dev/null 2>&1; then
    # Said once: whether they are there is for CMake to find out.
    [ -f build/CMakeCache.txt ] && [ -d build/bin ] ||
      echo "There is no apt here. Use scripts/lib/environment.yml with micromamba," \
        "or install your system's equivalents of these Debian packages: $*" >&2
    return 0
  fi
  missing=
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0

  echo "Installing:$missing" >&2
  as_root=
  if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    command -v sudo >/dev/null 2>&1 || {
      echo "That needs root, and there is no sudo. As root, run: apt-get install$missing" >&2
      return 1
    }
  fi
  # Standard input may hold the moves of a game, and standard output is for its results.
  # shellcheck disable=SC2086
  {
    $as_root apt-get update -q || echo "Going on with the package lists that are here." >&2
    $as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -q -y --no-install-recommends $missing
  } </dev/null >&2
}
