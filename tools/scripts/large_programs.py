#!/usr/bin/env python3
"""Writes programs that stand at the limits of a class file and of the compiler, for `hunch test` to run."""

import argparse
from collections.abc import Callable
from pathlib import Path

# Each shape gives the body of a method `(I)I` with about that many bytes of bytecode.
Shape = Callable[[int], list[str]]
MAX_CODE_BYTES = 65_535
OPTIMIZER_BUDGET = 8_000


def straight(size: int) -> list[str]:
    """Exactly `size` bytes, with no branch."""
    steps, spare = divmod(size - 2, 8)
    step = "iload_0\nsipush {}\nimul\niload_0\nixor\nistore_0"
    return [*(step.format(n % 9000 * 2 + 2) for n in range(steps)), *["nop"] * spare, "iload_0\nireturn"]


def branches(size: int) -> list[str]:
    step = "iload_0\nsipush {bit}\niand\nifeq skip{n}\niinc 0 {delta}\nskip{n}:"
    steps = (step.format(n=n, bit=1 << n % 7, delta=n % 100 + 1) for n in range((size - 2) // 11))
    return [*steps, "iload_0\nireturn"]


def loops(size: int) -> list[str]:
    step = "iload_0\niconst_1\niand\nistore_1\nloop{0}:\niload_0\niconst_3\nimul\niload_1\niadd\nistore_0"
    steps = (f"{step}\niinc 1 -1\niload_1\nifge loop{{0}}".format(n) for n in range((size - 2) // 17))
    return [*steps, "iload_0\nireturn"]


def calls(size: int) -> list[str]:
    return ["iload_0", *["invokestatic next(I)I"] * ((size - 2) // 3), "ireturn"]


def checks(size: int) -> list[str]:
    """Array accesses, each with its guard."""
    step = "aload_1\niload_0\nbipush 15\niand\niaload\niload_0\niadd\nistore_0"
    return ["getstatic table [I\nastore_1", *[step] * ((size - 6) // 9), "iload_0\nireturn"]


def handlers(size: int) -> list[str]:
    step = (
        ".catch java/lang/ArithmeticException from try{0} to end{0} using catch{0}\n"
        "try{0}:\nsipush 9999\niload_0\nidiv\niload_0\niadd\nistore_0\nend{0}:\ngoto next{0}\n"
        "catch{0}:\npop\niinc 0 1\nnext{0}:"
    )
    return [*(step.format(n) for n in range((size - 2) // 15)), "iload_0\nireturn"]


def switch_of(cases: int, targets: int) -> list[str]:
    table = ", ".join(f"{n}: case{n % targets}" for n in range(cases))
    arms = (f"case{n}:\nsipush {n * 7 % 30011}\nireturn" for n in range(targets))
    return [f"iload_0\niconst {cases + 1}\nirem\ntableswitch {{ {table}, default: other }}", *arms, "other:\niload_0\nireturn"]


def switch(size: int) -> list[str]:
    return switch_of((size - 24) // 8, (size - 24) // 8)


def locals_at(slots: range) -> list[str]:
    """Fills the slots, calls while all are live, and sums them."""
    stores = (f"iload_0\niconst {n % 100}\nimul\nistore {slot}" for n, slot in enumerate(slots))
    return [*stores, "iload_0\ninvokestatic next(I)I", *(f"iload {slot}\niadd" for slot in slots), "ireturn"]


def live_locals(size: int) -> list[str]:
    return locals_at(range(300, 300 + (size - 5) // 13))


SHAPES: list[Shape] = [straight, branches, loops, calls, checks, handlers, switch, live_locals]


def method(header: str, body: list[str]) -> str:
    return "\n".join([f".method {header}", *body, ".end\n"])


def class_with(name: str, bodies: dict[str, list[str]], calls_of_hot: int) -> str:
    """A class with these methods `(I)I`, whose main prints a hash of what `hot` returns."""
    fill = (f"dup\niconst {n}\niconst {n * 5 + 1}\niastore" for n in range(16))
    main = (
        "iconst_0\nistore_1\niconst_0\nistore_2\ngoto test\n"
        "loop:\niload_2\nbipush 31\nimul\niload_1\nbipush 7\nimul\ninvokestatic hot(I)I\niadd\nistore_2\niinc 1 1\n"
        f"test:\niload_1\niconst {calls_of_hot}\nif_icmplt loop\n"
        "getstatic java/lang/System.out Ljava/io/PrintStream;\niload_2\n"
        "invokevirtual java/io/PrintStream.println(I)V\nreturn"
    )
    return "".join(
        [
            f".class public {name}\n.field static table [I\n",
            method("static <clinit>()V", ["bipush 16\nnewarray int", *fill, "putstatic table [I\nreturn"]),
            method("static next(I)I", ["iload_0\niconst_5\nimul\niconst_1\niadd\nireturn"]),
            method("public static main([Ljava/lang/String;)V", [main]),
            *(method(f"static {each}(I)I", body) for each, body in bodies.items()),
        ]
    )


def call_chain(depth: int) -> dict[str, list[str]]:
    """The innermost method takes a new path late, so that every inlined frame is rebuilt."""
    names = ["hot", *(f"level{n}" for n in range(1, depth + 1))]
    bodies = {a: [f"iload_0\ninvokestatic {b}(I)I\niload_0\nixor\niconst_3\nimul\nireturn"] for a, b in zip(names, names[1:])}
    bodies[names[-1]] = ["iload_0\nsipush 8000\nif_icmplt usual\niinc 0 9\nusual:\niload_0\nireturn"]
    return bodies


def hierarchy(depth: int) -> tuple[list[str], str]:
    """The body of a method that tests and calls objects from several levels, and the classes."""
    classes = []
    for n in range(depth + 1):
        parent = f"deep/Level{n - 1}" if n else "java/lang/Object"
        classes.append(f".class public deep/Level{n}\n.super {parent}\n.field f{n} I\n")
        classes.append(method("public <init>()V", [f"aload_0\ninvokespecial {parent}.<init>()V\nreturn"]))
        if n % 250 == 0:
            classes.append(method("public depth()I", [f"sipush {n}\nireturn"]))
    picks = (depth, depth // 2 - 1, 1)
    body = ["iload_0\niconst_3\nirem\ntableswitch { 0: pick0, 1: pick1, default: pick2 }"]
    for index, n in enumerate(picks):
        body.append(f"pick{index}:\nnew deep/Level{n}\ndup\ninvokespecial deep/Level{n}.<init>()V\ngoto made")
    body.append(f"made:\ndup\ninstanceof deep/Level{depth // 2}\nswap\ninvokevirtual deep/Level0.depth()I\niadd\nireturn")
    return body, "".join(classes)


def write_programs(folder: Path) -> None:
    def write(name: str, bodies: dict[str, list[str]], *directives: str, more: str = "") -> None:
        comments = "".join(f"; {line}\n" for line in directives)
        (folder / f"{name}.hasm").write_text(comments + class_with(name, bodies, 1300) + more)

    folder.mkdir(parents=True, exist_ok=True)
    stays_below = "STATS(tier4): compilations.bailouts == 1"
    for shape in SHAPES:
        title = shape.__name__.title().replace("_", "")
        write(f"Longest{title}", {"hot": shape(MAX_CODE_BYTES)}, stays_below)
        write(f"Budget{title}", {"hot": shape(OPTIMIZER_BUDGET)}, f"EXPECT: Budget{title}::hot reaches tier 4")
    write("MostLocals", {"hot": locals_at(range(65_534, 0, -200))}, stays_below)
    write("LastLocal", {"hot": locals_at(range(65_534, 0, -30_000))}, "EXPECT: LastLocal::hot reaches tier 4")
    write("MostCases", {"hot": switch_of(10_000, 5_000)}, stays_below)
    write(
        "DeepInlining",
        call_chain(1000),
        "OPTIONS(tier4): -XX:MaxInlineLevel=100000 -XX:CompileCommand=exclude,DeepInlining::level*",
        "OWN: DeepInlining::hot",
        "EXPECT: DeepInlining::hot reaches tier 4",
    )
    body, classes = hierarchy(1000)
    # A class loader recurses through the superclasses, which overflows HotSpot's default stack.
    directives = ("OPTIONS: -Xss16m", "OWN: DeepHierarchy::hot", "EXPECT: DeepHierarchy::hot reaches tier 4")
    write("DeepHierarchy", {"hot": body}, *directives, more=classes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write_programs(parser.parse_args().folder)
