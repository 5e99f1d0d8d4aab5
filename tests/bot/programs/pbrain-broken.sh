#!/bin/sh
# A Gomocup engine with the habits of real ones, and one fault: pbrain-broken.sh FAULT [LOG]
# It prints a banner and raw bytes, ends its lines with CR, clears its board for RESTART alone, needs
# its own folder, and outlives its input. It plays the first free cell, and notes START and END in LOG.
fault=$1
log=${2:-/dev/null}
[ -f pbrain-broken.sh ] || exit 9
echo "pbrain-broken: my fault is $fault" >&2
printf 'Broken 1.0, at your service\r\n'

answer() {
  case $fault in
    crash) exit 3 ;;
    hang) exec sleep 600 ;;
    flood) exec yes 'MESSAGE still thinking, and with a great deal to say about it' ;;
    garbage) printf 'h8\r' && return ;;
    illegal) printf '15,0\r' && return ;;
  esac
  printf 'MESSAGE \001\033[1m a line end \n within\rDEBUG depth 1\n'
  cell=0
  while :; do
    move=$((cell % width)),$((cell / width))
    case "$stones " in *" $move "*) cell=$((cell + 1)) ;; *) break ;; esac
  done
  [ "$fault" != suggest ] || { printf 'SUGGEST %s\r' "$move" && return; }
  stones="$stones $move"
  printf '%s\r' "$move"
}

stones=
while read -r line; do
  case $line in
    'START '* | 'RECTSTART '*)
      echo start >>"$log"
      width=${line#* }
      width=${width%,*}
      case $fault/$width in
        never-ready/*) ;;
        only-20/15) printf 'ERROR unsupported size\r' ;;
        *) printf 'OK\r' ;;
      esac
      ;;
    RESTART)
      case $fault in
        restart-unknown) printf 'UNKNOWN RESTART\r' ;;
        restart-exits) exit 0 ;;
        restart-ignored) ;;
        *) stones= && printf 'OK\r' ;;
      esac
      ;;
    END) echo end >>"$log" && exit 0 ;;
    'PLAY '*) stones="$stones ${line#* }" && printf '%s\r' "${line#* }" ;;
    [0-9]*) stones="$stones ${line%,*}" ;;
    'TURN '*) stones="$stones ${line#* }" && answer ;;
    BEGIN | DONE) answer ;;
  esac
done
exec sleep 600
