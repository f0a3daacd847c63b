# shellcheck shell=bash
# Where the built program lies, and how a JVM is started for it.

root=$(cd -P "${BASH_SOURCE[0]%/*}/../.." && echo "$PWD")
run=$root/target/run
java_program=${JAVA_HOME:+$JAVA_HOME/bin/}java

# Whether there is a build, and no source is newer. A deleted file shows in the time of its folder.
is_built() {
  [[ -e $run/stamp && -z $(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main -newer "$run/stamp" -print -quit) ]]
}

# Sets the array "java" to the command that runs a module, cli or bench, up to the name of the main class.
java_command() {
  # Under a locale that is not UTF-8 the JVM cannot open a path that is not ASCII.
  export LC_ALL=C.UTF-8
  java=("$java_program" -XX:+UseSerialGC -Xms32m -Xmn16m -XX:-UsePerfData -XX:MaxDirectMemorySize=1t
    -Dfile.encoding=UTF-8 -Xlog:disable --enable-native-access=ALL-UNNAMED
    # From JDK 24 on, this keeps jnr-ffi from drawing a warning. As a property, older JDKs ignore it.
    -Dsun.misc.unsafe.memory.access=allow
    -Xshare:auto "-XX:SharedArchiveFile=$run/$1.jsa" -cp "$run/$1/*")
  local extra
  for extra in ${PAKFS_JAVA_OPTS-}; do java+=("$extra"); done
}
