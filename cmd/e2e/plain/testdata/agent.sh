#!/bin/sh
# An agent that does what each line of its input file says, so that a test need not press a key.
# It keeps what the terminal sends in a file. It reports by a state word, and so sends no OSC 7501.
stty -echo -icanon
exec 3<&0
cat <&3 >"$1.input" &
trap 'kill $!' EXIT
printf 'ready %s\n' $$
aw state idle </dev/null
while read -r verb rest; do
	# shellcheck disable=SC2059 # The test gives a format.
	case $verb in
		print) printf "$rest" ;;
		state) aw state "${rest%% *}" --msg "${rest#* }" </dev/null ;;
		run) eval "$rest" ;;
	esac
done <"$1.orders"
