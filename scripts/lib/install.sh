# shellcheck shell=bash
# Installs the system packages that a script needs and the machine lacks, and says so first.

has() { command -v "$1" >/dev/null; }

has_library() { [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *"$1"* ]]; }

has_jdk() {
  local version
  version=$("${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>&1) || return 1
  [[ $version =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17))
}

missing=()

# need PACKAGE TEST...: notes the Debian package as missing if the test fails.
need() {
  local package=$1
  shift
  "$@" || missing+=("$package")
}

need_to_build_and_mount() {
  need default-jdk-headless has_jdk
  need maven has mvn
  need fuse3 has fusermount3
}

install_missing() {
  ((${#missing[@]} > 0)) || return 0
  if ! has apt-get; then
    echo "Install your system's equivalents of these Debian packages, and run this again: ${missing[*]}" >&2
    exit 5
  fi
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  echo "Installing with apt-get, since this machine lacks them: ${missing[*]}" >&2
  "${as_root[@]}" apt-get -qq update >&2
  "${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "${missing[@]}" >&2
  missing=()
  if ! has_jdk; then
    echo "pakfs needs JDK 17 or later. Install one, and point JAVA_HOME at it." >&2
    exit 5
  fi
}
