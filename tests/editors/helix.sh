#!/usr/bin/env bash
# Drives real Helix in tmux with the set-up in editors/helix. Needs hx and BOXMEND.
set -euo pipefail

scratch=$(mktemp -d)
terminal() { tmux -u -S "$scratch/socket" -f /dev/null "$@"; }
trap 'terminal kill-server 2>/dev/null || true; rm -rf "$scratch"' EXIT

mkdir "$scratch/helix" "$scratch/bin"
cp editors/helix/languages.toml "$scratch/helix"
ln -s "$(realpath "$BOXMEND")" "$scratch/bin/boxmend"
file="$scratch/[id].md"

boxes() { printf '~~~\n┌───────┐\n%s\n└───────┘\n~~~\n\n' "$@"; }
shows() { terminal capture-pane -p | grep -F -- "$1" >/dev/null; }
holds() { cmp -s "$file" <(boxes "$@"); }
eventually() {
  for _ in $(seq 600); do
    if "$@"; then
      echo "ok     $*"
      return
    fi
    sleep 0.1
  done
  terminal capture-pane -p
  echo "FAILED $*"
  exit 1
}

boxes '│ 😀 a │' '│ two  │' >"$file"
terminal new-session -d -x 120 -y 30 -c "$scratch" env LANG=C.UTF-8 PATH="$scratch/bin:$PATH" \
  XDG_CONFIG_HOME="$scratch" XDG_CACHE_HOME="$scratch" hx "$file"

eventually shows '● 2'
terminal send-keys ']d'
eventually shows 'box wall │ at col 8, expected col 9'
terminal send-keys Space a
eventually shows 'Realign box'
terminal send-keys Enter
eventually shows '● 1'
eventually shows '│ two  │'
terminal send-keys ':w' Enter
eventually holds '│ 😀 a  │' '│ two   │'
