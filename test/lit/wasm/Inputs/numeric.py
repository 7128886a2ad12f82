#!/usr/bin/env python3
"""Applies each numeric instruction to values at the edges, and compares a hash of the results with that of wabt's interpreter.

usage: numeric.py ROUNDS COMMAND...
"""
import itertools
import re
import subprocess
import sys

INTEGERS = {
    bits: [0, 1, -1, 2, 7, -7, 127, 128, 0x8000, bits - 1, bits, bits + 1, 2**24 + 1, 2 ** (bits - 1) - 1, -(2 ** (bits - 1)),
           2 ** (bits - 1) + 2 ** (bits - 25) + 1]
    for bits in (32, 64)
}
REALS = "0 -0 0.5 -0.5 1.5 2.5 -2.5 0x1p-140 0x1p31 -0x1p31 0x1p32 0x1p63 0x1p64 inf -inf nan".split()
VALUES = {"i32": INTEGERS[32], "i64": INTEGERS[64], "f32": REALS, "f64": REALS}
ADDRESS = {name: 128 * index for index, name in enumerate(VALUES)}


def instructions():
    """Each with the types of its operands and its result, and a condition under which it does not trap."""
    for t in ("i32", "i64"):
        for op in "add sub mul and or xor shl shr_s shr_u rotl rotr".split():
            yield f"{t}.{op}", [t, t], t, None
        for op in "div_u rem_s rem_u".split():
            yield f"{t}.{op}", [t, t], t, f"({t}.ne (local.get $b) ({t}.const 0))"
        yield f"{t}.div_s", [t, t], t, f"({t}.gt_u ({t}.add (local.get $b) ({t}.const 1)) ({t}.const 1))"
        for op in "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u".split():
            yield f"{t}.{op}", [t, t], "i32", None
        for op in "clz ctz popcnt extend8_s extend16_s".split():
            yield f"{t}.{op}", [t], t, None
        yield f"{t}.eqz", [t], "i32", None
    for t in ("f32", "f64"):
        for op in "add sub mul div min max copysign".split():
            yield f"{t}.{op}", [t, t], t, None
        for op in "eq ne lt gt le ge".split():
            yield f"{t}.{op}", [t, t], "i32", None
        for op in "abs neg ceil floor trunc nearest sqrt".split():
            yield f"{t}.{op}", [t], t, None
    for i, f, sign in itertools.product(("i32", "i64"), ("f32", "f64"), "su"):
        bits = int(i[1:]) - (sign == "s")
        lowest = f"-0x1p{bits}" if sign == "s" else "-0.5"
        fits = f"(i32.and ({f}.ge (local.get $a) ({f}.const {lowest})) ({f}.lt (local.get $a) ({f}.const 0x1p{bits})))"
        yield f"{i}.trunc_{f}_{sign}", [f], i, fits
        yield f"{i}.trunc_sat_{f}_{sign}", [f], i, None
        yield f"{f}.convert_{i}_{sign}", [i], f, None
    yield "i64.extend32_s", ["i64"], "i64", None
    for name in ("i32.wrap_i64 i64.extend_i32_s i64.extend_i32_u f32.demote_f64 f64.promote_f32 i32.reinterpret_f32 "
                 "i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64").split():
        yield name, re.findall(r"_([if]\d\d)", name), name[:3], None


def function(name, operands, result, condition, rounds):
    source = operands[0]
    index = "(i32.shl (i32.and (i32.shr_u (local.get $turn) (i32.const {})) (i32.const 15)) (i32.const 3))"
    value = f"({name} {' '.join(['(local.get $a)', '(local.get $b)'][:len(operands)])})"
    return f"""(func ${name} (result i64) (local $turn i32) (local $hash i64) (local $a {source}) (local $b {source})
      (loop $again
        (local.set $a ({source}.load offset={ADDRESS[source]} {index.format(0)}))
        (local.set $b ({source}.load offset={ADDRESS[source]} {index.format(4)}))
        (if {condition or '(i32.const 1)'}
          (then (local.set $hash (i64.add (i64.mul (i64.rotl (local.get $hash) (i64.const 7)) (i64.const 1000003)) (call $of_{result} {value})))))
        (br_if $again (i32.lt_u (local.tee $turn (i32.add (local.get $turn) (i32.const 1))) (i32.const {256 * rounds}))))
      (local.get $hash))"""


def module(rounds):
    """A NaN's bits may differ between implementations, so all count alike."""
    names = [each[0] for each in instructions()]
    stores = [f"({t}.store (i32.const {ADDRESS[t] + 8 * i}) ({t}.const {value}))" for t in VALUES for i, value in enumerate(VALUES[t])]
    return names, f"""(module (memory 1)
      (func $of_i32 (param i32) (result i64) (i64.extend_i32_u (local.get 0)))
      (func $of_i64 (param i64) (result i64) (local.get 0))
      (func $of_f32 (param f32) (result i64) (call $of_f64 (f64.promote_f32 (local.get 0))))
      (func $of_f64 (param f64) (result i64)
        (select (i64.reinterpret_f64 (local.get 0)) (i64.const 1) (f64.eq (local.get 0) (local.get 0))))
      {' '.join(function(*each, rounds) for each in instructions())}
      (func (export "all") (result {'i64 ' * len(names)}) {' '.join(stores)} {' '.join(f'(call ${name})' for name in names)}))"""


def main():
    names, text = module(int(sys.argv[1]))
    subprocess.run(["wat2wasm", "-", "--debug-names", "-o", "numbers.wasm"], input=text, text=True, check=True)
    printed = subprocess.check_output(["wasm-interp", "numbers.wasm", "--run-all-exports"], text=True)
    expected = [int(number) for number in re.findall(r"i64:(\d+)", printed)]
    printed = subprocess.check_output([*sys.argv[2:], "numbers.wasm", "--invoke", "all"], text=True)
    actual = [int(number) % 2**64 for number in printed.split()]
    wrong = [name for name, a, b in zip(names, expected, actual, strict=True) if a != b]
    if wrong:
        sys.exit("these differ: " + " ".join(wrong))
    print(len(names), "instructions agree")


main()
