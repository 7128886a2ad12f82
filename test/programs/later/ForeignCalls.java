// MIN-JDK: 25
// OPTIONS: --enable-native-access=ALL-UNNAMED
// EXPECT: ForeignCalls::measure reaches tier 4
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.util.Arrays;

/** Downcalls into the C library and upcalls from it, with each way in which the ABI passes a value. */
public class ForeignCalls {
    static final Linker LINKER = Linker.nativeLinker();
    static final MethodHandle STRLEN = bind("strlen", FunctionDescriptor.of(JAVA_LONG, ADDRESS));
    static final MethodHandle STRLEN_ON_HEAP = bind("strlen", FunctionDescriptor.of(JAVA_LONG, ADDRESS), Linker.Option.critical(true));
    static final MethodHandle LDEXP = bind("ldexp", FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE, JAVA_INT));
    static final MethodHandle FMAXF = bind("fmaxf", FunctionDescriptor.of(JAVA_FLOAT, JAVA_FLOAT, JAVA_FLOAT));
    static final StructLayout LONGS = MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG);
    static final StructLayout MIXED = MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_INT, JAVA_FLOAT);
    static final StructLayout LARGE = MemoryLayout.structLayout(MemoryLayout.sequenceLayout(5, JAVA_LONG));

    static MethodHandle bind(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return LINKER.downcallHandle(LINKER.defaultLookup().findOrThrow(name), descriptor, options);
    }

    static MemorySegment stub(String name, FunctionDescriptor descriptor, Arena arena) throws ReflectiveOperationException {
        return LINKER.upcallStub(MethodHandles.lookup().findStatic(ForeignCalls.class, name, descriptor.toMethodType()), descriptor, arena);
    }

    /** Calls a Java method by way of native code. */
    static MethodHandle roundTrip(String name, FunctionDescriptor descriptor, Arena arena) throws ReflectiveOperationException {
        return LINKER.downcallHandle(stub(name, descriptor, arena), descriptor);
    }

    static double measure(MemorySegment text, byte[] bytes, int i) throws Throwable {
        return (long) STRLEN.invokeExact(text.asSlice(i % 4)) + (long) STRLEN_ON_HEAP.invokeExact(MemorySegment.ofArray(bytes).asSlice(i % 3))
            + (double) LDEXP.invokeExact(1.5, i % 5) + (float) FMAXF.invokeExact(2.5f, (float) (i % 7));
    }

    static int compare(MemorySegment a, MemorySegment b) {
        return Integer.valueOf(String.valueOf(a.get(JAVA_INT, 0))).compareTo(b.get(JAVA_INT, 0));
    }

    static double many(byte a, short b, char c, boolean d, int e, long f, int g, long h, float i, double j, float k, double l,
                       float m, double n, float o, double p, float q, double r) {
        System.out.println(Arrays.asList(a, b, (int) c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r));
        return r - q;
    }

    static MemorySegment same(MemorySegment struct) { return struct; }

    static MemorySegment onNativeThread(MemorySegment argument) {
        System.out.println("daemon " + Thread.currentThread().isDaemon());
        return MemorySegment.ofAddress(argument.address() + 1);
    }

    static void upcalls(Arena arena) throws Throwable {
        MemorySegment numbers = arena.allocateFrom(JAVA_INT, new java.util.Random(1).ints(600, -999, 999).toArray());
        AddressLayout pointer = ADDRESS.withTargetLayout(JAVA_INT);
        bind("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS))
            .invoke(numbers, 600L, 4L, stub("compare", FunctionDescriptor.of(JAVA_INT, pointer, pointer), arena));
        System.out.println(Arrays.hashCode(numbers.toArray(JAVA_INT)));

        FunctionDescriptor many = FunctionDescriptor.of(JAVA_DOUBLE, JAVA_BYTE, JAVA_SHORT, JAVA_CHAR, JAVA_BOOLEAN, JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_LONG);
        for (int i = 0; i < 5; i++) many = many.appendArgumentLayouts(JAVA_FLOAT, JAVA_DOUBLE);
        System.out.println(roundTrip("many", many, arena).invoke((byte) -1, (short) -2, '\uffff', true, -5, 1L << 40, -7, -8L,
                                                                 1f, 2.0, 3f, 4.0, 5f, 6.0, 7f, 8.0, 9.5f, 10.0));
        for (StructLayout layout : new StructLayout[] {LONGS, MIXED, LARGE, MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_DOUBLE)}) {
            MemorySegment struct = arena.allocate(layout);
            for (int i = 0; i < struct.byteSize(); i++) struct.set(JAVA_BYTE, i, (byte) (i + 1));
            MemorySegment back = (MemorySegment) roundTrip("same", FunctionDescriptor.of(layout, layout), arena).invoke(arena, struct);
            System.out.println(Arrays.toString(back.toArray(JAVA_LONG)));
        }

        MemorySegment thread = arena.allocate(JAVA_LONG), result = arena.allocate(JAVA_LONG);
        bind("pthread_create", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, JAVA_LONG))
            .invoke(thread, MemorySegment.NULL, stub("onNativeThread", FunctionDescriptor.of(ADDRESS, ADDRESS), arena), 41L);
        bind("pthread_join", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, ADDRESS)).invoke(thread.get(JAVA_LONG, 0), result);
        System.out.println(result.get(JAVA_LONG, 0));
    }

    static void downcalls(Arena arena) throws Throwable {
        MemorySegment text = arena.allocateFrom("downcall");
        double sum = 0;
        for (int i = 0; i < 5000; i++) sum += measure(text, new byte[] {1, 2, 3, 4, 0}, i);
        System.out.println(sum);

        MemorySegment quotient = (MemorySegment) bind("ldiv", FunctionDescriptor.of(LONGS, JAVA_LONG, JAVA_LONG)).invoke(arena, -47L, 5L);
        System.out.println(Arrays.toString(quotient.toArray(JAVA_LONG)));

        MemorySegment buffer = arena.allocate(100);
        bind("snprintf", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS, JAVA_INT, JAVA_DOUBLE, ADDRESS), Linker.Option.firstVariadicArg(3))
            .invoke(buffer, 100L, arena.allocateFrom("%d %.2f %s"), -3, 2.5, text);
        System.out.println(buffer.getString(0));

        MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
        Object status = bind("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), Linker.Option.captureCallState("errno")).invoke(state, -1);
        System.out.println(status + " " + state.get(JAVA_INT, 0));
    }

    public static void main(String[] args) throws Throwable {
        try (Arena arena = Arena.ofShared()) {
            downcalls(arena);
            upcalls(arena);
        }
    }
}
