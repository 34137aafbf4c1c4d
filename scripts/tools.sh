# shellcheck shell=bash
# Finds or installs tools. What is not the system's goes in the user's cache, where every clone finds it.

CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/handler"
WASM=wasm32-unknown-unknown
# The oldest Rust that conda-forge has with a matching WebAssembly target.
CONDA_RUST=1.96.0
export PATH="$CACHE/bin:$CACHE/toolchain/bin:$PATH:$HOME/.cargo/bin:$CACHE/extras/bin"

say() { echo "==> $*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

fail() {
  echo "$*" >&2
  exit 1
}

# from_conda ENVIRONMENT PACKAGE...
from_conda() {
  local prefix="$CACHE/$1" verb=create
  shift
  has micromamba || return 1
  [[ -d "$prefix/conda-meta" ]] && verb=install
  say "Installing $* from conda-forge into $prefix"
  micromamba "$verb" --yes --quiet --prefix "$prefix" --channel conda-forge "$@" >&2
}

as_root() { if [[ "$(id -u)" == 0 ]]; then "$@"; else sudo "$@"; fi; }

# from_system APT_PACKAGES DNF_PACKAGES BREW_PACKAGES, each a list of words.
from_system() {
  local -a packages
  if has apt-get; then
    read -ra packages <<<"$1"
    say "Installing $1 with apt-get"
    as_root apt-get update -qq && as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}" >/dev/null
  elif has dnf; then
    read -ra packages <<<"$2"
    say "Installing $2 with dnf"
    as_root dnf install -y -q "${packages[@]}"
  elif has brew; then
    read -ra packages <<<"$3"
    say "Installing $3 with Homebrew"
    brew install "${packages[@]}"
  else
    return 1
  fi
}

has_wasm_rust() {
  has rustc && [[ "$(rustc --version | cut -d. -f2)" -ge 95 && -d "$(rustc --print sysroot)/lib/rustlib/$WASM" ]]
}

need_rust() {
  has cc || from_system build-essential gcc gcc || fail "Install a C compiler (on macOS: xcode-select --install)."
  if ! has_wasm_rust && has rustup; then
    say "Adding the WebAssembly target with rustup"
    rustup target add "$WASM" 2>/dev/null || say "rustup could not add it"
  fi
  has_wasm_rust || from_conda toolchain "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST" || true
  if ! has cargo; then
    say "Installing Rust with rustup"
    curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --no-modify-path --target "$WASM"
  fi
  hash -r
  has_wasm_rust || fail "Rust 1.95 or later with the $WASM target is needed. Run: rustup update && rustup target add $WASM"
  need_wasm_clang
}

# SQLite is C, and Apple's clang can't compile it for WebAssembly.
need_wasm_clang() {
  find_wasm_clang || { from_system clang clang llvm || from_conda extras clang llvm-tools; } || true
  find_wasm_clang || fail "Install a clang that has the wasm32 target."
}

find_wasm_clang() {
  local clang
  for clang in "$(command -v clang)" /opt/homebrew/opt/llvm/bin/clang /usr/local/opt/llvm/bin/clang "$CACHE/extras/bin/clang"; do
    if [[ -x "$clang" && "$("$clang" --print-targets)" == *wasm32* ]]; then
      export CC_wasm32_unknown_unknown="${CC_wasm32_unknown_unknown:-$clang}"
      [[ ! -x "${clang%clang}llvm-ar" ]] || export AR_wasm32_unknown_unknown="${clang%clang}llvm-ar"
      return 0
    fi
  done
  return 1
}

need_page_tools() {
  local version
  version="$(grep -A1 '^name = "wasm-bindgen"' Cargo.lock | tail -1 | cut -d'"' -f2)"
  if [[ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]]; then
    say "Installing wasm-bindgen $version into $CACHE (a few minutes, once)"
    cargo install --quiet wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root "$CACHE" --force
  fi
  has wasm-opt || from_conda extras binaryen || true
}

need_node() {
  has node || from_conda extras nodejs || from_system "nodejs npm" nodejs node || fail "Install Node.js 20 or later."
  if ! cmp -s tests/package-lock.json tests/node_modules/.installed; then
    say "Installing the tests' packages with npm"
    (cd tests && npm ci --no-audit --no-fund --loglevel=error && cp package-lock.json node_modules/.installed)
  fi
}

need_test_tools() {
  need_node
  has shellcheck || from_conda extras shellcheck || from_system shellcheck ShellCheck shellcheck
  has actionlint || from_conda extras actionlint || from_system actionlint actionlint actionlint
  has sqlite3 || from_system sqlite3 sqlite sqlite
  if [[ "$(uname)" == Linux ]] && ! { has dunst && has Xvfb && has dbus-daemon; }; then
    from_system "dunst xvfb dbus" "dunst xorg-x11-server-Xvfb dbus-daemon dbus-tools" ""
  fi
  need_storage_servers
  node tests/support/browsers.js chromium || from_system "chromium fonts-noto-cjk" chromium "--cask google-chrome"
  node tests/support/browsers.js firefox || from_system firefox-esr firefox "--cask firefox"
  if [[ "$(uname)" == Linux ]]; then
    node tests/support/browsers.js webkit || from_system webkit2gtk-driver webkitgtk6.0 ""
  fi
}

# The tests start them on loopback. faketime gives the program a wrong clock.
need_storage_servers() {
  has rclone || from_conda extras rclone || from_system rclone rclone rclone
  has weed || from_conda extras seaweedfs || from_system seaweedfs seaweedfs seaweedfs ||
    fail "Install SeaweedFS, or micromamba so that it can come from conda-forge."
  [[ -x /usr/sbin/apache2 || -x /usr/sbin/httpd ]] || from_system apache2-bin httpd ""
  has openssl || from_system openssl openssl openssl
  if [[ "$(uname)" == Linux ]] && ! has faketime; then
    from_system faketime libfaketime ""
  fi
}

need_peer() {
  type -P time >/dev/null || from_system time time gnu-time || fail "Install GNU time, which measures an import's memory."
  export BACKLOG="$CACHE/peer/node_modules/.bin/backlog"
  if [[ ! -x "$BACKLOG" ]]; then
    say "Installing Backlog.md into $CACHE/peer, to measure against"
    npm install --prefix "$CACHE/peer" --no-audit --no-fund --loglevel=error backlog.md@1.52.0
  fi
}
