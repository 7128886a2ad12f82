"""Prints assembly for random hierarchies that javac would refuse, and for every way of calling their method `m`.

Usage: hierarchies.py SEED COUNT. Probes.java runs the result.
"""

import random
import sys
from dataclasses import dataclass

METHOD = "m()Ljava/lang/Object;"
ACCESSES = ["public", "protected", "", "private"]
CLASS_KINDS = ["", "", "", "abstract", "static"]
INTERFACE_FLAGS = ["public", "public", "public abstract", "public abstract", "public static", "private"]
PROBES_OF_EACH_TYPE = 8


@dataclass
class Type:
    name: str
    is_interface: bool
    parent: str
    interfaces: list[str]
    method_flags: str | None


def draw_types(draw: random.Random, number: int) -> list[Type]:
    """Three interfaces, a chain of four classes, and a class that stands apart."""
    types: list[Type] = []
    parent = "java/lang/Object"
    for letter in "IJKABCD":
        name = f"h{number}{draw.choice('ppq')}/{letter}"
        interfaces = [each.name for each in types if each.is_interface and draw.random() < 0.3]
        is_interface = letter in "IJK"
        flags = draw.choice(INTERFACE_FLAGS) if is_interface else f"{draw.choice(ACCESSES)} {draw.choice(CLASS_KINDS)}"
        declares = flags != "private abstract" and draw.random() < (0.65 if is_interface else 0.45)
        types.append(Type(name, is_interface, parent, interfaces, flags if declares else None))
        parent = parent if is_interface else name
    return [*types, Type(f"h{number}p/X", False, "java/lang/Object", [], None)]


def list_calls(caller: Type, types: list[Type]) -> list[tuple[str, Type, str]]:
    """The opcode, the class that it names, and the type that the verifier must see for the receiver."""
    # HotSpot departs from JVMS 5.4.6 where a class's private method has the name of a default method: a subclass that
    # names some interface again may lose the default.
    hides_default = any(each.method_flags == "private " for each in types) and any(
        each.is_interface and each.method_flags == "public" for each in types)
    calls = []
    for named in types[:-1]:
        in_chain = not caller.is_interface and not named.is_interface and caller is not types[-1]
        is_inherited = in_chain and types.index(named) <= types.index(caller)
        dispatch = "invokeinterface" if named.is_interface else "invokevirtual"
        if not (hides_default and named.is_interface):
            calls += [(dispatch, named, caller.name if is_inherited else named.name)] * 2
        calls.append(("invokestatic", named, ""))
        if is_inherited or named is caller or named.name in caller.interfaces:
            calls += [("invokespecial", named, caller.name)] * 3
    return calls


def print_probe(index: int, opcode: str, named: Type, receiver: str, by_handle: bool) -> None:
    prefix = "interface " if named.is_interface and opcode != "invokeinterface" else ""
    call = f"{opcode} {prefix}{named.name}.{METHOD}"
    print(f".method public static probe{index}_{opcode}_{named.name[-1]}{'_handle' * by_handle}"
          "(Ljava/lang/Object;)Ljava/lang/Object;")
    if by_handle:
        print(f"ldc methodhandle {call}")
        parameter = f"L{receiver};" if receiver else ""
        call = f"invokevirtual java/lang/invoke/MethodHandle.invoke({parameter})Ljava/lang/Object;"
    if receiver:
        print(f"aload 0\ncheckcast {receiver}")
    print(f"{call}\nareturn\n.end")


def print_type(draw: random.Random, each: Type, types: list[Type]) -> None:
    # Overriding is not transitive in an old class, which cannot make every kind of call either.
    is_old = not each.is_interface and draw.random() < 0.15
    print(f"{'.interface' if each.is_interface else '.class'} public {each.name}")
    print(f".classversion {49 if is_old else 55}")
    if each.interfaces:
        print(".implements", *each.interfaces)
    if not each.is_interface:
        print(f".super {each.parent}\n.method public <init>()V\naload 0")
        print(f"invokespecial {each.parent}.<init>()V\nreturn\n.end")
    if each.method_flags is not None:
        body = "" if "abstract" in each.method_flags else f'ldc "{each.name}"\nareturn\n'
        print(f".method {each.method_flags} {METHOD}\n{body}.end")
    if is_old:
        return
    for index, call in enumerate(draw.sample(list_calls(each, types), PROBES_OF_EACH_TYPE)):
        # With no method to select, HotSpot's handle for `invokespecial` may fail later than it is made.
        print_probe(index, *call, by_handle=draw.random() < 0.15 and call[0] != "invokespecial")


def main() -> None:
    draw = random.Random(int(sys.argv[1]))
    print(".platform jdk")
    for number in range(int(sys.argv[2])):
        types = draw_types(draw, number)
        for each in types:
            print_type(draw, each, types)


if __name__ == "__main__":
    main()
