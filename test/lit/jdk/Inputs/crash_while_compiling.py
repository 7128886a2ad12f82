"""Runs a VM that prints IR, stalls its compiler on a full pipe, and then tells the program to crash."""

import fcntl
import os
import subprocess
import sys

reader, writer = os.pipe()
fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
vm = subprocess.Popen(["timeout", "-k", "5", "90", *sys.argv[1:]], stdin=subprocess.PIPE, stdout=writer)
os.close(writer)
os.read(reader, 1)
vm.communicate(b"now")
sys.exit(vm.returncode == 0)
