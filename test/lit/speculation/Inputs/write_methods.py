"""Prints a class of METHODS methods that each make CALLS calls. It prints 2000 * METHODS * CALLS."""

import sys

methods, calls = map(int, sys.argv[1:])
print("public class Methods { static int next(int x) { return x + 1; }")
for index in range(methods):
    print(f"static int hot{index}(int x) {{ {'x = next(x); ' * calls} return x; }}")
body = " ".join(f"x = hot{index}(x);" for index in range(methods))
print("public static void main(String[] args) {")
print(f"int x = 0; for (int i = 0; i < 2000; i++) {{ {body} }} System.out.println(x); }} }}")
