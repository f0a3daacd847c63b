# shellcheck shell=bash
# What the Windows tests need: Wine, a cross compiler and a Windows JDK. It goes with install.sh.

# Installs them, and exports WINEPREFIX and PAKFS_WINDOWS_JDK. Set the latter to use a JDK of your own.
need_windows() {
  need wine has wine
  need wine64 has_wine64
  need gcc-mingw-w64-x86-64-win32 has x86_64-w64-mingw32-gcc
  need libz-mingw-w64-dev test -e /usr/x86_64-w64-mingw32/include/zlib.h
  install_missing

  local folder
  folder=$(cd -P "${BASH_SOURCE[0]%/*}/../.." && echo "$PWD")/target/windows
  mkdir -p "$folder"
  # The overrides keep Wine from offering to download .NET and a browser, and from adding menu entries.
  export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  [[ -e $WINEPREFIX/system.reg ]] || { wine wineboot --init >"$folder/wineboot.log" 2>&1 && wineserver --wait; }

  export PAKFS_WINDOWS_JDK=${PAKFS_WINDOWS_JDK:-$folder/conda/Library/lib/jvm}
  [[ ! -e $PAKFS_WINDOWS_JDK/bin/java.exe ]] || return 0
  if ! has micromamba; then
    echo "The Windows tests need a JDK for 64-bit Windows. Unpack one and name its folder in PAKFS_WINDOWS_JDK," \
      "or install micromamba, which then fetches conda-forge's." >&2
    exit 5
  fi
  echo "Fetching conda-forge's JDK 17 for Windows into $folder/conda" >&2
  rm -rf "$folder/conda"
  micromamba create -q -y -p "$folder/conda" --override-channels -c conda-forge --platform win-64 --no-deps openjdk=17 >&2
  PAKFS_WINDOWS_JDK=$folder/conda/Library/lib/jvm
}

# Debian's wine package is only the scripts; other systems have no such split.
has_wine64() { [[ -e /usr/lib/wine/wine64 ]] || has wine64 || { has wine && ! has dpkg; }; }
