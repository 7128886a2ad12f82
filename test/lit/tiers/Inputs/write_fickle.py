"""Prints the class Fickle, whose METHODS methods each lose their code ROUNDS times: each round takes a new branch.

After each round it prints the total so far, and on standard error its resident memory.
"""

import sys

methods, rounds = map(int, sys.argv[1:])
print("import java.nio.file.*; public class Fickle {")
branches = " ".join(f"if (x == {case}) y = {case};" for case in range(1, rounds + 1))
for index in range(methods):
    print(f"static int hot{index}(int x) {{ int y = 0; {branches} return y; }}")
calls = " ".join(f"total += hot{index}(round);" for index in range(methods))
print(f"""public static void main(String[] args) throws Exception {{
    int total = 0;
    for (int round = 0; round <= {rounds}; round++) {{
        for (int i = 0; i < 100; i++) {{ {calls} }}
        System.out.println(total);
        for (String line : Files.readAllLines(Path.of("/proc/self/status")))
            if (line.startsWith("VmRSS")) System.err.println(line);
    }}
}} }}""")
