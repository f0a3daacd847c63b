# shellcheck shell=bash disable=SC2034
# Where an installed pakfs lies, and which Java runs it.

# shellcheck source=scripts/lib/launch.sh
. "${BASH_SOURCE[0]%/*}/launch.sh"

# One spelling however it was reached, as the class archive knows the jars by their paths.
run=$(CDPATH='' cd -P "$pakfs_scripts" && echo "$PWD")
pakfs_scripts=$run

# Sets java_program to the archive's own Java, to JAVA_HOME's, or to the first of the PATH's and the system's that is
# new enough.
find_java() {
  if [[ -x $run/runtime/bin/java ]]; then
    java_program=$run/runtime/bin/java
    return
  elif [[ -n ${JAVA_HOME-} ]]; then
    try_java "$JAVA_HOME/bin/java" && return
    echo "pakfs: JAVA_HOME is $JAVA_HOME, which holds no Java 17 or later. Point it at one, or unset it." >&2
  else
    local candidate mac_home
    # On macOS /usr/bin/java is a stub that says nothing of its version.
    if [[ -x /usr/libexec/java_home ]] && mac_home=$(/usr/libexec/java_home -F -v 17+ 2>/dev/null); then
      try_java "$mac_home/bin/java" && return
    fi
    for candidate in "$(command -v java)" /usr/lib/jvm/*/bin/java; do
      [[ $OSTYPE != darwin* || $candidate != /usr/bin/java ]] || continue
      try_java "$candidate" && return
    done
    echo "pakfs: Java 17 or later is needed, and none was found. Install one, or point JAVA_HOME at it." >&2
  fi
  exit 5
}

# Reads the version from a file, since asking would take as long as most commands. One with no such file is trusted.
try_java() {
  [[ -x $1 ]] || return 1
  java_program=$(readlink -f "$1" 2>/dev/null) || java_program=$1
  # A version manager's shim goes by the name that it was called by.
  [[ $java_program == */bin/java ]] || java_program=$1
  local line home=${java_program%/bin/java}
  [[ -r ${home%/jre}/release ]] || return 0
  while read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then return $((BASH_REMATCH[1] < 17)); fi
  done <"${home%/jre}/release"
}
