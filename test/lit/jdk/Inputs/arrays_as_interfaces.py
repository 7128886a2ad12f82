"""Prints assembly that passes arrays where interfaces are wanted, one way to a class. Probes.java runs the result."""

import itertools
from collections.abc import Iterator

OBJECT = "Ljava/lang/Object;"
SOURCES = ["[I", "[[I", "[[J", "[Ljava/lang/String;", "[[Ljava/lang/String;", "Ljava/lang/String;"]
TARGETS = ["Ljava/lang/Runnable;", "Ljava/lang/Cloneable;", "[Ljava/lang/Runnable;", "[Ljava/io/Serializable;"]
EITHER = "aload 0\nifnull other\n{first}\ngoto join\nother:\n{frame}{second}\njoin:\n"


def class_name(descriptor: str) -> str:
    return descriptor if descriptor.startswith("[") else descriptor[1:-1]


def create(descriptor: str) -> str:
    return f'iconst_0\nmultianewarray "{descriptor}" 1' if descriptor.startswith("[") else 'ldc "text"'


def supertypes(descriptor: str) -> list[str]:
    depth = descriptor.count("[") - (not descriptor.endswith(";"))
    return ["[" * each + OBJECT for each in range(depth + 1)]


def list_flows(target: str) -> Iterator[tuple[str, int, str]]:
    """A description, a class file version, and code that leaves an object on the stack."""
    for source in SOURCES:
        for version in (49, 52):
            yield f"{source} directly", version, create(source)
        for declared in [source, *supertypes(source)]:
            # Hunch ignores a frame that forgets too much, where HotSpot refuses the class.
            if declared.count("[") < target.count("["):
                continue
            item = f'class "{class_name(declared)}"'
            yield f"{source} as {declared} on the stack", 52, f"{create(source)}\n.frame same {item}"
            stored = f"lconst_0\nlstore 1\n{create(source)}\nastore 3\n"
            yield f"{source} as {declared} in a local", 50, (
                f"{stored}goto next\nnext:\n.frame append long {item}\naload 3")
            yield f"{source} as {declared} in a handler", 52, (
                f".catch any from start to caught using caught\n{stored}start:\naconst_null\nathrow\ncaught:\n"
                f".frame full {{ top top top {item} }} {{ class java/lang/Throwable }}\npop\naload 3")
    for first, second in itertools.combinations(SOURCES, 2):
        yield f"{first} or {second}", 49, EITHER.format(first=create(first), second=create(second), frame="")
        common = [each for each in supertypes(first) if each in supertypes(second)][-1]
        code = EITHER.format(first=create(first), second=create(second), frame=".frame same\n")
        yield f"{first} or {second} as {common}", 52, f'{code}.frame same class "{class_name(common)}"'


def main() -> None:
    print(".platform jdk")
    numbers = itertools.count()
    for target in TARGETS:
        for description, version, code in list_flows(target):
            print(f".class public arrays/P{next(numbers)}\n.classversion {version}")
            print(f".method public static probe({OBJECT}){OBJECT}\n{code}")
            print(f"invokestatic take({target}){OBJECT}\nareturn\n.end")
            # The callee must not trust its parameter's type.
            use = "instanceof [I" if not target.startswith("[") else f'instanceof "{target}"'
            print(f".method static take({target}){OBJECT}\nldc \"{description}, to {target}: \"\naload 0\n{use}")
            print("invokestatic java/lang/String.valueOf(I)Ljava/lang/String;")
            print("invokevirtual java/lang/String.concat(Ljava/lang/String;)Ljava/lang/String;\nareturn\n.end")


if __name__ == "__main__":
    main()
