# shellcheck shell=bash
# Builds the static site. All but index.html and sw.js is in a folder named by its content, so that a
# browser can never mix two versions.

PAGE_CRATES=(-p handler-page -p handler-worker -p handler-courier)

# bind WASM_FILE NAME: JavaScript bindings and an optimised module, in target/page-parts.
bind() {
  local module="target/page-parts/$2_bg.wasm"
  [[ "$1" -nt "target/page-parts/.$2" ]] || return 0
  wasm-bindgen --target web --no-typescript --out-dir target/page-parts --out-name "$2" "$1"
  if has wasm-opt; then
    # Copies of one generic function compress well when they stay whole and side by side.
    wasm-opt --one-caller-inline-max-function-size 12 -Oz --reorder-functions-by-name --strip-debug --strip-producers \
      "$module" -o "$module"
  else
    say "No wasm-opt (from binaryen) was found, so the page will be somewhat larger"
  fi
  touch "target/page-parts/.$2"
}

style_sheet() { cat core/view/assets/{colours,shared}.css web/style/*.css; }

build_page() {
  local parts=target/page-parts build files
  need_page_tools
  say "Building the page"
  cargo build --locked --profile page --target "$WASM" "${PAGE_CRATES[@]}"
  bind "target/$WASM/page/handler-page.wasm" page &
  bind "target/$WASM/page/handler_worker.wasm" jobs
  bind "target/$WASM/page/handler_courier.wasm" courier
  wait $!
  cp web/static/* "$parts"
  style_sheet >"$parts/style.css"
  build="v$(cat index.html "$parts"/* | cksum | cut -d' ' -f1)"
  [[ ! -d "dist/$build" || ! -f dist/index.html ]] || return 0

  rm -rf dist
  mkdir -p "dist/$build"
  cp "$parts"/* "dist/$build"
  rm "dist/$build/sw.js"
  files="$(cd "dist/$build" && echo *)"
  sed "s/@BUILD@/$build/; s/@FILES@/$files/" web/static/sw.js >dist/sw.js
  sed "s/@BUILD@/$build/" index.html >dist/index.html
}

# The page unoptimised, and without the service worker, which would keep an old build.
build_debug_page() {
  local site=target/debug-page built="target/$WASM/debug" module
  need_page_tools
  cargo build --locked --target "$WASM" "${PAGE_CRATES[@]}"
  for module in handler-page:page handler_worker:jobs handler_courier:courier; do
    if [[ "$built/${module%:*}.wasm" -nt "$site/${module#*:}_bg.wasm" ]]; then
      wasm-bindgen --target web --no-typescript --out-dir "$site" --out-name "${module#*:}" "$built/${module%:*}.wasm"
    fi
  done
  cp web/static/* "$site"
  rm "$site/sw.js"
  style_sheet >"$site/style.css"
  sed "s/@BUILD@/./" index.html >"$site/index.html"
}
