# shellcheck shell=sh
# Read by each interactive shell. The aliases are short because typing is slow.
PS1='ready> '
alias j='. "/tmp/line$VT"' p='echo pong'
