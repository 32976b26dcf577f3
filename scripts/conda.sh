# What the scripts that install a program for the tests have in common. They source it.

test_cache=${TILLER_TEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tiller-tests}

fail() {
  echo "$*" >&2
  exit 1
}

# link_program FOLDER PROGRAM PACKAGE NAME HOME_PAGE
# Makes FOLDER/PROGRAM a link to the installed program, or else to conda-forge's.
link_program() {
  local folder=$1 name=$2 package=$3 program
  mkdir -p "$folder"
  [ ! -x "$folder/$name" ] || return 0
  if ! program=$(command -v "$name"); then
    command -v micromamba >/dev/null ||
      fail "The tests need $4. Install it from $5, or install micromamba, and run this again."
    echo "Installing $package from conda-forge into $folder" >&2
    micromamba create --yes --quiet --prefix "$folder/env" --channel conda-forge "$package" >&2
    program=$folder/env/bin/$name
  fi
  ln -sf "$program" "$folder/$name"
}
