# shellcheck shell=bash
# Sourced by scripts/start, scripts/test and scripts/package. `set_up app` or `set_up tests` says what is missing, and then installs it.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/tiller-tools
rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
export PATH=$tools/node/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin:$tools/bin

missing=()
installers=()
packages=()

say() { printf '\n==> %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }
fetch() { curl --proto '=https' --fail --silent --show-error --location --retry 3 "$@"; }

fail() {
  echo "$*" >&2
  exit 1
}

# need INSTALLER DESCRIPTION
need() {
  installers+=("$1")
  missing+=("$2")
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  else
    has sudo || fail "Installing packages needs root, and there is no sudo. As root, run: $*"
    sudo "$@"
  fi
}

apt_install() { as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"; }

has_rust() {
  local found
  found=$(rustc --version 2>/dev/null | cut -d' ' -f2) && has cargo &&
    [ "$(printf '%s\n' "$rust_version" "$found" | sort -V | head -n 1)" = "$rust_version" ]
}

# The range is package.json's "engines".
has_node() {
  has npm && node -e '
    const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit((major === 20 && minor >= 19) || (major === 22 && minor >= 13) || major >= 24 ? 0 : 1);' 2>/dev/null
}

has_browser() {
  local name path
  [ -z "${TILLER_BROWSER:-}" ] || return 0
  for name in "Google Chrome" Chromium "Microsoft Edge" "Brave Browser"; do
    if [ -d "/Applications/$name.app" ] || [ -d "$HOME/Applications/$name.app" ]; then return 0; fi
  done
  for name in google-chrome google-chrome-stable chromium chromium-browser microsoft-edge brave-browser; do
    # Ubuntu's Chromium is a snap, or a script that starts one, and a snap cannot open Tiller's profile.
    path=$(command -v "$name") || continue
    if [[ $path != /snap/* ]] && ! grep -qsI /snap/bin "$path"; then return 0; fi
  done
  return 1
}

install_packages() {
  as_root apt-get update
  apt_install "${packages[@]}"
}

install_chrome() {
  local folder
  folder=$(mktemp -d)
  chmod 755 "$folder"
  fetch --output "$folder/chrome.deb" "https://dl.google.com/linux/direct/google-chrome-stable_current_$(dpkg --print-architecture).deb" ||
    fail "Google Chrome could not be downloaded. Install Chrome, Brave, Edge or a Chromium that is not a snap, and run this again."
  as_root apt-get update
  apt_install "$folder/chrome.deb"
  rm -r "$folder"
}

# An older Rust stays the default: this one is used for Tiller alone.
install_rust() {
  local options=(--profile minimal --component clippy --component rustfmt)
  if has rustup; then
    rustup toolchain install "$rust_version" "${options[@]}"
  else
    fetch https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain "$rust_version" "${options[@]}"
  fi
  use_own_rust
}

use_own_rust() {
  local cargo
  cargo=$(RUSTUP_AUTO_INSTALL=0 rustup which --toolchain "$rust_version" cargo 2>/dev/null) || return 1
  PATH=$(dirname "$cargo"):$PATH
  export RUSTUP_TOOLCHAIN=$rust_version
}

install_lints() { rustup component add clippy rustfmt; }

# The distributions' own Node.js is too old for Vite.
install_node() {
  local site=https://nodejs.org/dist/latest-v22.x line file
  line=$(fetch "$site/SHASUMS256.txt" | grep "linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/').tar.gz$") ||
    fail "No Node.js for this machine was found at $site. Install Node.js 22 or newer, and run this again."
  file=${line##* }
  rm -rf "$tools/node"
  mkdir -p "$tools/node"
  (cd "$tools" && fetch --remote-name "$site/$file" && sha256sum --check --quiet <<<"$line" &&
    tar -xzf "$file" -C node --strip-components 1 && rm "$file")
}

install_micromamba() {
  local platform
  platform=linux-$(uname -m | sed 's/x86_64/64/')
  fetch --create-dirs --output "$tools/bin/micromamba" \
    "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform"
  chmod +x "$tools/bin/micromamba"
}

install_formulae() {
  has brew || fail "Install Homebrew from https://brew.sh, and run this again."
  brew install "${packages[@]}"
  PATH=$(brew --prefix)/bin:$PATH
}

survey_debian() {
  local package wanted=(build-essential pkg-config curl ca-certificates libwebkit2gtk-4.1-dev librsvg2-dev libxdo-dev)
  local chrome=
  [ "$1" = app ] || wanted+=(webkit2gtk-driver xvfb xauth xdotool dbus python3 python3-venv)
  if ! has_browser; then
    if grep -qsi ubuntu /etc/os-release; then chrome=yes; else wanted+=(chromium chromium-sandbox fonts-liberation); fi
  fi
  for package in "${wanted[@]}"; do
    [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || packages+=("$package")
  done
  [ ${#packages[@]} = 0 ] || need install_packages "with apt: ${packages[*]}"
  [ -z "$chrome" ] || need install_chrome "Google Chrome, from Google (Ubuntu's Chromium is a snap, which Tiller cannot use)"
  has_node || need install_node "Node.js 22, from nodejs.org, into $tools"
  [ "$1" = app ] || has micromamba || need install_micromamba "micromamba, to get the tests' servers and cargo-deny, into $tools"
}

survey_macos() {
  xcode-select --print-path >/dev/null 2>&1 || fail "Run \`xcode-select --install\` to get Apple's compiler, and then run this again."
  has_node || packages+=(node)
  has_browser || packages+=(google-chrome)
  [ "$1" = app ] || has ollama || packages+=(ollama)
  [ "$1" = app ] || has micromamba || packages+=(micromamba)
  [ ${#packages[@]} = 0 ] || need install_formulae "with Homebrew: ${packages[*]}"
}

survey_other() {
  if ! { pkg-config --exists webkit2gtk-4.1 && has_node && has_browser; }; then
    fail "This script installs with apt or Homebrew only. Install a C compiler, WebKitGTK 4.1 with its headers, Chromium and Node.js 22, and run it again."
  fi
}

set_up() {
  local installer
  if [ "$(uname)" = Darwin ]; then
    survey_macos "$1"
  elif has apt-get; then
    survey_debian "$1"
  else
    survey_other
  fi
  if ! has_rust && ! use_own_rust; then
    need install_rust "Rust $rust_version, with rustup"
  elif [ "$1" = tests ] && ! { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1; then
    need install_lints "clippy and rustfmt, with rustup"
  fi
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Tiller needs these, and will now install them:"
  printf '  - %s\n' "${missing[@]}" >&2
  for installer in "${installers[@]}"; do "$installer"; done
  hash -r
}

# Sets `programs` to their folder.
build_programs() {
  say "Building Tiller. The first build takes some minutes."
  cargo build --release --locked --package tiller-desktop --package tiller-cli
  # shellcheck disable=SC2034
  programs=$(cd "${CARGO_TARGET_DIR:-target}/release" && pwd)
}

# npm_install FOLDER: installs its locked packages, unless they are there already.
npm_install() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || (cd "$1" && npm ci --include=dev --no-audit --no-fund)
}
