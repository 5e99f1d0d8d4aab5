#!/bin/sh
# A json engine with one fault: broken_bot.sh FAULT [FILE]
# Where its fault lets it, it plays the first legal cell. With FILE, only the process that creates
# that file has the fault. FAULT is one of the labels below, or `none`.
fault=$1
if [ $# -gt 1 ] && ! (set -C && : >"$2") 2>/dev/null; then fault=none; fi
echo "broken_bot: my fault is $fault" >&2

case $fault in
  never-ready) exec sleep 600 ;;
  exit-at-start) exit 4 ;;
  banner) echo 'Hello from a library' ;;
esac
echo ready
case $fault in
  exit-when-ready) exit 5 ;;
esac

while read -r request; do
  legal=${request##*'"legal":['}
  move="${legal%%]*}]"
  case $fault in
    crash) exit 3 ;;
    signal) kill -s TERM $$ ;;
    crash-leaving-child) sleep 600 & exit 3 ;;
    close-output) exec sleep 600 >&- ;;
    hang) exec sleep 600 ;;
    flood) exec yes flood ;;
    flood-blank) exec yes '' ;;
    flood-line) exec cat /dev/zero ;;
    garbage) printf 'I would \033[31mrather not\n' ;;
    illegal) echo '[99,99]' ;;
    occupied) echo '[0,0]' ;;
    twice) printf '%s\n%s\n' "$move" "$move" ;;
    last) legal=${legal%%]]*} && echo "[${legal##*\[}]" ;;
    pause-in-offers) case $request in *'"offers":[['*) exec sleep 600 ;; *) echo "$move" ;; esac ;;
    noisy) yes noise | head -n 200000 >&2 && echo "$move" ;;
    *) echo "$move" ;;
  esac
done
