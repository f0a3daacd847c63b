# shellcheck shell=bash disable=SC2154
# Gathers the licences of the jars in $run/cli. Few jars carry theirs, so the standard texts come from Debian's,
# and ICU's from the JDK, which bundles it too.

# write_licences FOLDER: writes an index, the text of each licence, and whatever notices the jars hold.
write_licences() (
  mkdir -p "$1/licences"
  cd "$1/licences" || exit
  local listed=' ' jars what licence holders source jar
  {
    cat "$root/LICENSE"
    printf '\n\npakfs bundles these libraries, unchanged. The texts of their licences are in the folder licences.\n'
  } >../copyright
  while IFS='|' read -r jars what licence holders source; do
    compgen -G "$run/cli/$jars" >/dev/null || continue
    printf '\n%s\n  Copyright %s\n  Licence: %s\n  Source: %s\n' "$what" "$holders" "$licence" "$source" >>../copyright
    licence_text "$licence" >"./$licence.txt"
    for jar in "$run"/cli/$jars; do
      echo "  File: ${jar##*/}" >>../copyright
      listed+="${jar##*/} "
    done
  done < <(sed '/^#/d; s/ | /|/g' "$root/scripts/lib/package/bundled.txt")

  for jar in "$run"/cli/*.jar; do
    [[ ${jar##*/} != pakfs-* ]] || continue
    if [[ $listed != *" ${jar##*/} "* ]]; then
      echo "pakfs: ${jar##*/}: its licence is unknown. Add it to scripts/lib/package/bundled.txt." >&2
      exit 5
    fi
  done
  copy_notices "$run"/cli/*.jar
)

licence_text() {
  local common=/usr/share/common-licenses
  case $1 in
  MIT) sed -n '/^Permission/,$p' "$root/LICENSE" ;;
  MIT-0) licence_text MIT | sed -Ez 's/,\s+subject\s+to\s+the\s+following.*portions\s+of\s+the\s+Software//' ;;
  BSD-3-Clause) sed '1,3d; s/the University/the copyright holder/; s/REGENTS/COPYRIGHT HOLDERS/' "$common/BSD" ;;
  BSD-2-Clause) licence_text BSD-3-Clause | sed '/^3\./,/permission\./d' ;;
  Unicode) cat "$("$java_program" -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p')/legal/java.base/icu.md" ;;
  *) cat "$common/$1" ;;
  esac
}

# A family of jars repeats its notices, so each text is kept once, under the first jar that has it.
copy_notices() {
  local copied='' jar name notice hash
  for jar in "$@"; do
    name=${jar##*/}
    for notice in $(unzip -Z1 "$jar" | grep -iE '^(META-INF/)?[^/]*(licen[cs]e|notice)[^/]*$' || true); do
      hash=$(unzip -p "$jar" "$notice" | sha256sum)
      [[ $copied == *$hash* ]] || unzip -p "$jar" "$notice" >"${name%.jar}.${notice##*/}"
      copied+=$hash
    done
  done
}
