# shellcheck shell=bash disable=SC2154
# Shortens the start of the program in target/run. It goes with java.sh.

# Spares each start the unpacking of native libraries into a temporary folder.
unpack_natives() (
  [[ $(uname -s) == Linux ]] || exit
  jar=${JAVA_HOME:+$JAVA_HOME/bin/}jar
  machine=$(uname -m)
  jffi=jni/$machine-Linux
  zstd=linux/${machine/x86_64/amd64}
  mkdir "$run/unpacked" && cd "$run/unpacked" &&
    "$jar" xf ../cli/jffi-*-native.jar "$jffi" && mv "$jffi"/* . &&
    "$jar" xf ../cli/zstd-jni-*.jar "$zstd" && mv "$zstd"/* libzstd-jni.so &&
    rm -r jni linux && mkdir "$run/native" && mv "$run/unpacked" "$run/native/$HOSTTYPE-$OSTYPE"
)

# Archives our own classes, and those that a few commands load when they run on the sample game.
archive_classes() (
  mkdir "$run/training" && cd "$run/training" || exit
  java_command bench
  "${java[@]}" dev.pakfs.bench.SampleGame Paks
  java_command cli
  train() { "${java[@]}" "-XX:DumpLoadedClassList=$1.list" dev.pakfs.cli.Main "${@:2}"; }
  train extract extract Paks -o out --include '*' &
  # A mount point below a file fails only at the last step, so this loads nearly all and mounts nothing.
  train mount mount -f Paks Paks/Shooter-Windows.pak/mnt --backend jnr --fileopen-log log --key "$(printf %064d 0)"
  wait
  for jar in "$run"/cli/pakfs-*.jar; do
    grep -aoE 'dev/pakfs/[[:alnum:]/$]+\.class' "$jar" | sed 's/\.class$//'
  done >own.list
  # The ids of one list mean nothing in another, and only generated classes, which have a source, need them.
  grep -hv ' source: ' ./*.list | sed 's/ id: [0-9]*$//' | awk '!seen[$0]++' >classes
  "${java[@]}" -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=archive && mv archive "$class_archive"
  rm -r "$run/training"
)
