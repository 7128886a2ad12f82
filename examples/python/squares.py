"""Hunch from Python, through ctypes: a generator in assembly, which Python resumes and which calls Python back.

    python3 squares.py $(pkg-config --variable=libdir hunch)/libjvm.so
"""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_int, c_int64, c_size_t, c_void_p

PROGRAM = b"""
.class public Squares
.super hunch/Coroutine

.method public <init>()V
    aload this
    invokespecial hunch/Coroutine.<init>()V
    return
.end

.method protected run(Ljava/lang/Object;)Ljava/lang/Object;
    lconst_1
    lstore 2
next:
    lload 2
    invokestatic host/square.square(J)J
    invokestatic java/lang/Long.valueOf(J)Ljava/lang/Long;
    invokestatic hunch/Coroutine.yield(Ljava/lang/Object;)Ljava/lang/Object;
    pop
    lload 2
    lconst_1
    ladd
    lstore 2
    goto next
.end
"""

INTEGER, OBJECT = 2, 5


class Payload(ctypes.Union):
    _fields_ = [("integer", c_int64), ("object", c_void_p)]


class Value(ctypes.Structure):
    _anonymous_ = ["payload"]
    _fields_ = [("kind", c_int), ("payload", Payload)]


HostFunction = ctypes.CFUNCTYPE(c_void_p, c_void_p, POINTER(Value), c_size_t, POINTER(Value))


class HunchError(Exception):
    pass


class Hunch:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.hunch_error_message.restype = c_char_p
        self.library.hunch_error_new.restype = c_void_p

    def do(self, name: str, *arguments: object) -> None:
        """Calls a function that can fail, and turns its error into an exception."""
        function = self.library["hunch_" + name]
        function.restype = c_void_p
        error = c_void_p(function(*arguments))
        if error:
            message = self.library.hunch_error_message(error).decode()
            self.library.hunch_error_free(error)
            raise HunchError(message)

    def call(self, receiver: c_void_p, method: bytes, *arguments: Value) -> Value:
        result = Value()
        self.do("ref_call", receiver, method, (Value * len(arguments))(*arguments), c_size_t(len(arguments)), byref(result))
        return result


def main() -> None:
    hunch = Hunch(sys.argv[1])

    def square(_data: int, arguments: "ctypes._Pointer[Value]", _count: int, result: "ctypes._Pointer[Value]") -> int:
        if arguments[0].integer > 5:
            return int(hunch.library.hunch_error_new(b"that is enough"))
        result[0] = Value(kind=INTEGER, integer=arguments[0].integer ** 2)
        return 0

    engine, classes, squares = c_void_p(), c_void_p(), c_void_p()
    callback = HostFunction(square)  # It must live as long as the engine.
    hunch.do("engine_new", None, byref(engine))
    hunch.do("engine_bind", engine, None, b"square", b"(J)J", callback, None, None)
    hunch.do("classes_new", byref(classes))
    hunch.do("classes_assemble", classes, PROGRAM, b"squares.hasm")
    hunch.do("engine_define", engine, classes)
    hunch.do("engine_construct", engine, b"Squares", None, c_size_t(0), byref(squares))
    try:
        while True:
            box = c_void_p(hunch.call(squares, b"resume", Value(kind=OBJECT)).object)
            print(hunch.call(box, b"longValue").integer)
            hunch.library.hunch_ref_free(box)
    except HunchError as error:
        print("error:", error)
    hunch.library.hunch_ref_free(squares)
    hunch.library.hunch_classes_free(classes)
    hunch.library.hunch_engine_free(engine)


if __name__ == "__main__":
    main()
