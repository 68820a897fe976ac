# Shared by the scripts that play in a window. Sourcing it starts $script again on a virtual screen of the
# window's size, so that the window's coordinates are the screen's.
if [[ -z ${KARETA_SCREEN:-} ]]; then
  # Without -noreset, the server restarts whenever its last client leaves, and turns the next one away.
  KARETA_SCREEN=1 exec xvfb-run --server-num=71 --auto-servernum \
    --server-args="-noreset -screen 0 1280x720x24" "$script"
fi

examples=${CARGO_TARGET_DIR:-target}/debug/examples
scratch=$(mktemp -d)
log=$scratch/log
running=
trap 'stop; rm -r "$scratch"' EXIT

# Runs an example from a folder that holds nothing, to show that it needs no files.
start() {
  local program
  program=$(realpath "$examples/$1")
  : >"$log"
  (cd "$scratch" && exec "$program" "${@:2}") >>"$log" 2>&1 &
  running=$!
}

stop() {
  if [[ $running ]]; then kill "$running" 2>/dev/null && wait "$running" || true; fi
  running=
}

fail() {
  printf 'FAILED: %s\nThe program printed:\n' "$1" >&2
  cat "$log" >&2
  exit 1
}

# Tries a command until it succeeds, for a minute at most.
expect() {
  local what=$1 deadline=$((SECONDS + 60))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "$what"
    sleep 0.05
  done
  echo "ok: $what"
}

printed() { (($(grep -cF -- "$1" "$log") == ${2:-1})); }
# The colour is a pattern of hexadecimal digits.
pixel_is() { [[ $(import -silent -window root -crop "1x1+$1+$2" -depth 8 txt:-) == *\#$3* ]]; }

GOLD=FFCB5C
menu_shows() { pixel_is 51 237 1D1F3B && pixel_is 574 555 1D1F3B && pixel_is 574 600 14152B; }
