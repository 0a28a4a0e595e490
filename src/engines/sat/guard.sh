# Kills a program, and all that it started, once it is told to or its input closes. It leads the program's
# process group. $1 is a variable that only the program's environment has, and $2 is the folder of its files.
trap '' HUP INT QUIT TERM TSTP TTIN TTOU
read -r program
read -r told

# `timeout`, `setsid` and a shell with job control leave our group, but hand the variable on. Linux shows who has
# it. Those may start others before they die, so we look again.
for _ in 1 2 3 4 5 6 7 8; do
    holders=$(command -p grep -lsF "$1=" /proc/[0-9]*/environ)
    [ -n "$holders" ] || break
    for holder in $holders; do
        holder=${holder#/proc/}
        kill -s KILL "${holder%/environ}"
    done
done
# On any system, this is the group that the program made for itself, if it made one.
[ -z "$program" ] || kill -s KILL -- "-$program"

if [ -z "$told" ]; then
    # Our caller is dead, so its files are ours to remove.
    kill -s TERM 0
    command -p rm -rf -- "$2"
fi
kill -s KILL 0
