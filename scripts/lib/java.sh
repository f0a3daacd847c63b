# shellcheck shell=bash
# Where the built program lies, and how a JVM is started for it.

root=$(cd -P "${BASH_SOURCE[0]%/*}/../.." && echo "$PWD")
run=$root/target/run
java_program=${JAVA_HOME:+$JAVA_HOME/bin/}java
# An archive fits only the JDK that made it.
class_archive=$run/classes${java_program//\//-}.jsa

# Whether there is a build, and no source is newer. A deleted file shows in the time of its folder.
is_built() {
  [[ -e $run/stamp && -z $(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main -newer "$run/stamp" -print -quit) ]]
}

# Sets the array "java" to the command that runs a module, cli or bench, up to the name of the main class.
java_command() {
  # Under a locale that is not UTF-8 the JVM cannot open a path that is not ASCII.
  export LC_ALL=C.UTF-8
  java=("$java_program" -XX:+UseSerialGC -XX:-UsePerfData -XX:MaxDirectMemorySize=1t
    -Dfile.encoding=UTF-8 -Xlog:disable --enable-native-access=ALL-UNNAMED
    # From JDK 24 on, this keeps jnr-ffi from drawing a warning. As a property, older JDKs ignore it.
    -Dsun.misc.unsafe.memory.access=allow
    -cp "$run/$1/*")
  if [[ -d $run/native ]]; then
    java+=("-Djffi.boot.library.path=$run/native" "-DZstdNativePath=$run/native/libzstd-jni.so")
  fi
  # Naming an archive that is missing would turn off the JDK's own as well.
  if [[ $1 == cli && -e $class_archive ]]; then java+=("-XX:SharedArchiveFile=$class_archive"); fi
}
