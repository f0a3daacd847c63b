# shellcheck shell=bash disable=SC2154
# Makes the archives that bring their own Java, from the portable tree in $tree. It goes with scripts/package.

# What the bundled libraries use, and the providers of TLS ciphers and older character sets. jdeps adds what we use.
runtime_modules=java.base,java.logging,java.management,java.naming,java.security.jgss,java.xml
runtime_modules+=,jdk.charsets,jdk.crypto.ec,jdk.net,jdk.security.auth,jdk.unsupported

# with_runtime PLATFORM NATIVES [JDK]: copies the tree to $work/PLATFORM, keeps only the native libraries whose paths
# match the expression NATIVES, and links a runtime from the JDK's modules, by default those of the JDK that builds.
with_runtime() {
  local home=$work/$1/pakfs-$version jar foreign bin=${JAVA_HOME:+$JAVA_HOME/bin/} own
  mkdir "$work/$1"
  cp -r "$tree" "$home"
  for jar in "$home"/lib/pakfs/cli/*.jar; do
    mapfile -t foreign < <(unzip -Z1 "$jar" | grep -E '\.(so|dll|dylib|jnilib|a)$' | grep -ivE "$2")
    ((${#foreign[@]} == 0)) || zip -qd "$jar" "${foreign[@]}"
  done
  own=$("${bin}jdeps" --print-module-deps --ignore-missing-deps "$home"/lib/pakfs/cli/pakfs-*.jar)
  "${bin}jlink" ${3:+--module-path "$3/jmods"} --add-modules "$runtime_modules,$own" \
    --no-header-files --no-man-pages --output "$home/lib/pakfs/runtime" >&2
  printf '\nA Java runtime, in lib/pakfs/runtime\n  Its licences and notices are in lib/pakfs/runtime/legal.\n  %s\n' \
    "Source: https://github.com/openjdk, $(grep JAVA_VERSION= "$home/lib/pakfs/runtime/release")" >>"$home/share/doc/pakfs/copyright"
}

# As settle, for a tree with a runtime, whose programs stay executable and whose links become files.
settle_with_runtime() {
  local runtime=$1/lib/pakfs/runtime
  cp -rL "$runtime" "$runtime.plain"
  rm -rf "$runtime"
  mv "$runtime.plain" "$runtime"
  settle "$1"
  find "$runtime" -type f \( -path '*/bin/*' -o -name jspawnhelper -o -name jexec \) -exec chmod 755 {} +
}

package_linux() {
  local home=$work/linux-x64/pakfs-$version
  with_runtime linux-x64 'x86_64-Linux/|linux/(amd64|x86_64)/'
  rm -r "$home/bin/pakfs.cmd" "$home/lib/pakfs/native/aarch64-linux-gnu"
  # The JDK's own class archive, without which every start takes a tenth of a second longer.
  "$home/lib/pakfs/runtime/bin/java" -Xshare:dump -XX:+UseSerialGC -Xmx128m >/dev/null
  settle_with_runtime "$home"
  write_tar "$work/linux-x64" "$work/pakfs-$version-linux-x64.tar.gz"
}

package_windows() {
  local home=$work/windows-x64/pakfs-$version
  with_runtime windows-x64 'x86_64-Windows/|(^|/)win(dows)?/(amd64|x86_64)/' "$PAKFS_WINDOWS_JDK"
  rm -r "$home"/lib/pakfs/{native,training,tune,startup.sh} "$home"/lib/systemd "$home"/share/{man,zsh,fish}
  settle_with_runtime "$home"
  (cd "$work/windows-x64" && find . -mindepth 1 | sort | zip -qX "$work/pakfs-$version-windows-x64.zip" -@)
}
