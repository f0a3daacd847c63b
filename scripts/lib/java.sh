# shellcheck shell=bash disable=SC2034
# Where a checkout's built program lies.

# shellcheck source=scripts/lib/launch.sh
. "${BASH_SOURCE[0]%/*}/launch.sh"

root=$(cd -P "${BASH_SOURCE[0]%/*}/../.." && echo "$PWD")
run=$root/target/run
java_program=${JAVA_HOME:+$JAVA_HOME/bin/}java

# Whether there is a build, and no source is newer. A deleted file shows in the time of its folder.
is_built() {
  [[ -e $run/stamp && -z $(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main \
    "$root/asset/src/test/java/dev/pakfs/samples" -newer "$run/stamp" -print -quit) ]]
}
