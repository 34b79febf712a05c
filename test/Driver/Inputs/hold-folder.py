"""Holds the turn on this folder until the command has said something, and prints that."""
import fcntl
import os
import subprocess
import sys

folder = os.open(".", os.O_RDONLY)
fcntl.flock(folder, fcntl.LOCK_EX)
with subprocess.Popen(sys.argv[1:], stderr=subprocess.PIPE, text=True) as process:
    print(process.stderr.readline())
    os.close(folder)
sys.exit(process.returncode)
