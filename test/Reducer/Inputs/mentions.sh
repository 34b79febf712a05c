#!/bin/sh
# The module in $2 is interesting if it has the text $1.
! grep -qF "$1" "$2"
