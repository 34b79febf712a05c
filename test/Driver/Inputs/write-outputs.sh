# write-outputs.sh INPUT TOOL...: how a tool treats what is at its output's path.
set -eux
input=$1
shift
rm -rf to && mkdir to
"$@" "$input" -o to/expected

echo old > to/private && chmod 600 to/private && ln -s private to/link
if "$@" junk.mlir -o to/link; then exit 1; fi
grep -x old to/private
"$@" "$input" -o to/link
test -L to/link
cmp to/private to/expected
test "$(stat -c %a to/private)" = 600

ln -s absent to/dangling
"$@" "$input" -o to/dangling
test -L to/dangling
cmp to/absent to/expected

mkfifo to/pipe
cat to/pipe > to/piped &
"$@" "$input" -o to/pipe
wait
test -p to/pipe
cmp to/piped to/expected

test "$(ls -A to | wc -l)" = 7
