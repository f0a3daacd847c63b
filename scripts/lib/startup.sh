# shellcheck shell=bash disable=SC2154
# Shortens the start of the program in $run, which works without it too. It goes with launch.sh.

# unpack_natives PROCESSOR: spares each start on Linux the unpacking of native libraries into a temporary folder.
unpack_natives() (
  jar=${JAVA_HOME:+$JAVA_HOME/bin/}jar
  jffi=jni/$1-Linux
  zstd=linux/${1/x86_64/amd64}
  mkdir -p "$run/unpacked" "$run/native" && cd "$run/unpacked" &&
    "$jar" xf ../cli/jffi-*-native.jar "$jffi" && mv "$jffi"/* . &&
    "$jar" xf ../cli/zstd-jni-*.jar "$zstd" && mv "$zstd"/* libzstd-jni.so &&
    rm -r jni linux && mv "$run/unpacked" "$run/native/$1-linux-gnu"
)

# Archives our own classes, and those that the commands load as they read the sample in $run/training. It fails if one
# of them does, since the archive would then lack classes.
archive_classes() (
  training=$(mktemp -d) && cd "$training" || exit
  trap 'rm -rf "$training"' EXIT
  name_class_archive
  rm -f "$class_archive"
  cp -R "$run/training" Paks || exit
  java_command cli
  # train NAME STATUS CLASS ARGUMENT...
  train() {
    local status=0
    "${java[@]}" "-XX:DumpLoadedClassList=$1.list" "dev.pakfs.$3" "${@:4}" >"$1.said" 2>&1 || status=$?
    ((status == $2)) || echo "the training run \"$1\" exited with $status: $(tail -n 1 "$1.said")" >>failures
  }
  train commands 0 cli.CommandTraining Paks &
  train serve 0 mount.daemon.ClassArchiveTraining Paks &
  # A mount point below a file fails only at the last step, so this loads nearly all and mounts nothing.
  touch file
  train mount 5 cli.Main mount -f Paks file/mnt --backend jnr --fileopen-log log --key "$(printf %064d 0)"
  wait
  if [[ -e failures ]]; then
    cat failures
    exit 1
  fi
  for jar in "$run"/cli/pakfs-*.jar; do
    LC_ALL=C grep -aoE 'dev/pakfs/[[:alnum:]/$]+\.class' "$jar" || true
  done | sed 's/\.class$//' >own.list
  # The ids of one list mean nothing in another, and only generated classes, which have a source, need them.
  # Each linking of a lambda uses up one line. Two in one class may have the same, and two threads may link one at once.
  awk '/ source: / { next } { sub(/ id: [0-9]+$/, "") }
    /^@lambda-proxy/ { for (wanted = ++times[FILENAME, $0] + 1; printed[$0] < wanted; printed[$0]++) print; next }
    !printed[$0]++' ./*.list >classes
  "${java[@]}" -Xshare:dump -XX:SharedClassListFile=classes "-XX:SharedArchiveFile=$class_archive.part" &&
    chmod 644 "$class_archive.part" && mv -f "$class_archive.part" "$class_archive"
)
