# shellcheck shell=bash
# What the Windows tests and archive need: Wine, a cross compiler and a Windows JDK. It goes with install.sh.

windows_folder=$(cd -P "${BASH_SOURCE[0]%/*}/../.." && echo "$PWD")/target/windows

# Installs them, and exports WINEPREFIX and PAKFS_WINDOWS_JDK. Set the latter to use a JDK of your own.
need_windows() {
  need wine has wine
  need wine64 has_wine64
  need gcc-mingw-w64-x86-64-win32 has x86_64-w64-mingw32-gcc
  need libz-mingw-w64-dev test -e /usr/x86_64-w64-mingw32/include/zlib.h
  install_missing

  local folder=$windows_folder
  mkdir -p "$folder"
  # The overrides keep Wine from offering to download .NET and a browser, and from adding menu entries.
  export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  [[ -e $WINEPREFIX/system.reg ]] || { wine wineboot --init >"$folder/wineboot.log" 2>&1 && wineserver --wait; }

  need_windows_jdk || exit 5
}

# Exports PAKFS_WINDOWS_JDK, or says how to get one and fails.
need_windows_jdk() {
  local folder=$windows_folder
  export PAKFS_WINDOWS_JDK=${PAKFS_WINDOWS_JDK:-$folder/conda/Library/lib/jvm}
  [[ ! -e $PAKFS_WINDOWS_JDK/bin/java.exe ]] || return 0
  if ! has micromamba; then
    echo "A JDK for 64-bit Windows is needed. Unpack one and name its folder in PAKFS_WINDOWS_JDK," \
      "or install micromamba, which then fetches conda-forge's." >&2
    return 1
  fi
  echo "Fetching conda-forge's JDK 17 for Windows into $folder/conda" >&2
  rm -rf "$folder/conda"
  micromamba create -q -y -p "$folder/conda" --override-channels -c conda-forge --platform win-64 --no-deps openjdk=17 >&2 ||
    return 1
  PAKFS_WINDOWS_JDK=$folder/conda/Library/lib/jvm
}

# Debian's wine package is only the scripts; other systems have no such split.
has_wine64() { [[ -e /usr/lib/wine/wine64 ]] || has wine64 || { has wine && ! has dpkg; }; }
