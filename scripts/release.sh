#!/usr/bin/env bash
# Builds the program for the Rust targets named, and leaves it in target/release. Several are joined, as macOS can.
set -euo pipefail
cd "$(dirname "$0")/.."

program=handler
[[ "$1" != *windows* ]] || program=handler.exe
built=()
for target in "$@"; do
  rustup target add "$target"
  cargo build --release --locked -p handler --target "$target"
  built+=("target/$target/release/$program")
done
if (($# > 1)); then
  lipo -create -output "target/release/$program" "${built[@]}"
else
  cp "${built[0]}" "target/release/$program"
fi
