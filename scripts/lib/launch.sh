# shellcheck shell=bash disable=SC2154
# Starts the program that lies in the folder $run, with the JVM in $java_program. A checkout and the packages share it.
# A mount is ready in a fraction of a second, so this starts as few programs as it can. It keeps to bash 3.2, for macOS.

pakfs_scripts=${BASH_SOURCE[0]%/*}
[[ $pakfs_scripts == /* ]] || pakfs_scripts=$PWD/$pakfs_scripts

# The JVM cannot start there, and says so with a stack trace.
if [[ ! . -ef ${PWD-} ]] && ! pwd -P >/dev/null 2>&1; then
  echo 'pakfs: the working folder has been removed. Change to one that exists.' >&2
  exit 5
fi

# A variable of these scripts may have the name of one that "pakfs run" must hand on.
[[ ${1-} != run ]] || pakfs_environment=$(export -p)

# set_variable NAME VALUE: exports it, and leaves the old value for "pakfs run" to give to its child.
set_variable() { export "PAKFS_ORIGINAL_$1=${!1-}" "$1=$2"; }

# As exec, but with the caller's values of all variables other than the locale.
become() {
  local pakfs_locale=${LC_ALL-}
  eval "${pakfs_environment-}" 2>/dev/null || true
  [[ -z $pakfs_locale ]] || export LC_ALL=$pakfs_locale
  exec "$@"
}

# Anyone can read a process's arguments, but only its owner its environment. So if an argument is a key, or a URL
# that may hold a password or a signature, this moves it and starts the launcher again. Main puts it back.
hide_secrets() {
  local shown=() previous='' moved=false
  while (($# > 0)) && [[ $1 != -- ]]; do
    if [[ $1 != '(hidden)' && ($previous =~ ^--([a-z-]+-)?key$ || $1 =~ (^--|^|,)([a-z-]+-)?key=|://([^/]*@|.*[?])) ]]; then
      set_variable "PAKFS_ARGUMENT_${#shown[@]}" "$1"
      shown+=('(hidden)')
      moved=true
    else
      shown+=("$1")
    fi
    previous=$1
    shift
  done
  if $moved; then become "$BASH" "$0" "${shown[@]}" "$@"; fi
}

# For a line of type fuse.pakfs, mount(8) has "pakfs SOURCE DIR -o OPTIONS" run, and ro or rw is the first option.
is_from_fstab() { [[ $# == 4 && $3 == -o && $4 == r[ow],* ]]; }

name_class_archive() { class_archive=$run/classes${java_program//\//-}.jsa; }

# Sets the array "java" to the command that runs a module, cli or bench, up to the name of the main class.
java_command() {
  # Under a locale that is not UTF-8 the JVM cannot open a path that is not ASCII. On macOS it always uses UTF-8.
  [[ $OSTYPE == darwin* ]] || set_variable LC_ALL C.UTF-8
  java=("$java_program" "@$pakfs_scripts/jvm.options" -cp "$run/$1/*")
  local native=$run/native/$HOSTTYPE-$OSTYPE
  if [[ -d $native ]]; then java+=("-Djffi.boot.library.path=$native" "-DZstdNativePath=$native/libzstd-jni.so"); fi
  # An archive fits only the JDK that made it, and naming one that is missing would turn off the JDK's own as well.
  name_class_archive
  if [[ $1 == cli && -e $class_archive ]]; then
    # To move the archive to a random address, the JVM would rewrite all its pointers, which takes a quarter of its start.
    java+=("-XX:SharedArchiveFile=$class_archive" -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
  fi
}

# Runs a command of pakfs, and does not return.
launch() {
  java_command cli
  [[ ! -t 2 ]] || java+=(-Dpakfs.interactive=true)
  local compile_little=("@$pakfs_scripts/compiler.options" "-XX:CompilerDirectivesFile=$pakfs_scripts/compiler.json")
  # The one list of commands that get options of their own. With compile_little, the optimising compiler gets only
  # Oodle, ciphers, hashes and pixels. The rest of the time is spent in the kernel and in native codecs, and optimising it would
  # cost a fresh process more CPU time than it gives back.
  case ${1-} in
  # These stay for long or make little garbage, so they also start with a small heap.
  mount | run | extract) java+=("${compile_little[@]}" -Xms32m -Xmn16m) ;;
  pack | patch | snapshot | diff) java+=("${compile_little[@]}") ;;
  # Most others end at once, and the JVM's exit would wait for an optimisation that has only just begun.
  *) java+=(-XX:Tier4InvocationThreshold=50000 -XX:Tier4CompileThreshold=100000) ;;
  esac
  local extra
  read -ra extra <<<"${PAKFS_JAVA_OPTS-}"
  # A later JDK may lack one of our tuning options, and goes without it. The user's own must not be passed over in silence.
  java+=("${extra[@]:--XX:+IgnoreUnrecognizedVMOptions}")

  if is_for_background "$@"; then in_background "$@"; fi
  become "${java[@]}" dev.pakfs.cli.Main "$@"
}

is_for_background() {
  [[ ${1-} == mount ]] || return 1
  while (($# > 0)) && [[ $1 != -- ]]; do
    [[ $1 != -f && $1 != --foreground ]] || return 1
    shift
  done
}

# The JVM detaches itself and signals once the mount works. If it ends first, its status is ours.
in_background() {
  trap 'exit 0' USR1
  # It would take a closed standard descriptor for a file of its own, and lose that file in detaching.
  [[ -e /dev/fd/0 ]] || exec </dev/null
  [[ -e /dev/fd/1 ]] || exec >/dev/null
  [[ -e /dev/fd/2 ]] || exec 2>/dev/null
  (
    # A daemon must hear an interrupt, which a background job would ignore, and must not hold the caller's locks.
    trap - INT QUIT
    # It also leaves the working folder, and may open what these name only later.
    for name in HOME XDG_CACHE_HOME AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_WEB_IDENTITY_TOKEN_FILE; do
      [[ ${!name:-/} == [/~]* ]] || export "$name=$PWD/${!name}"
    done
    for path in /dev/fd/*; do
      descriptor=${path##*/}
      ((descriptor <= 2)) || [[ $* == *"$path"* ]] || eval "exec $descriptor>&-"
    done
    exec "${java[@]}" -Dpakfs.launcher=$$ dev.pakfs.cli.Main "$@"
  ) <&0 &
  daemon=$!
  trap 'kill "$daemon"; wait "$daemon"; exit 5' INT TERM HUP
  wait "$daemon"
  exit
}
