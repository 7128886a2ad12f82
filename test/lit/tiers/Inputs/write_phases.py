"""Prints the class Phases, which runs PHASES groups of METHODS methods one after another, and then the first again."""

import sys

phases, methods = map(int, sys.argv[1:])
print("public class Phases { static int total; static void hotThroughout(int x) { total += x > 0 ? 1 : 2; }")
for phase in range(phases):
    for index in range(methods):
        print(f"static int hot{phase}_{index}(int x) {{ return x * {index + 2} / {phase + 1} + {phase}; }}")
    calls = " ".join(f"hotThroughout(hot{phase}_{index}(i));" for index in range(methods))
    print(f"static void phase{phase}() {{ for (int i = 1; i <= 100; i++) {{ {calls} }} }}")
calls = " ".join(f"phase{phase}();" for phase in [*range(phases), 0])
print(f'public static void main(String[] args) {{ {calls} System.out.println("total " + total); }} }}')
