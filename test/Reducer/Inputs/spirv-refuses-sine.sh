#!/bin/sh
# A module is interesting if it has a sine that SPIR-V cannot take.
! hlslres-opt "$1" --hlslres-to-spirv-pipeline 2>&1 | grep -q "cannot compile 'math.sin'"
