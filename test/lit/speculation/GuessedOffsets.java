// Fields are folded until the program can write at an offset of its own choice, by any route to either Unsafe.
//
// RUN: rm -rf %t && %javac --add-exports java.base/jdk.internal.misc=ALL-UNNAMED -d %t %s
// DEFINE: %{run} = %hunch run -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=1000 -XX:+PrintCompilation \
// DEFINE:   '-XX:CompileCommand=compileonly,*::hot*' --add-exports java.base/jdk.internal.misc=ALL-UNNAMED -cp %t GuessedOffsets
// RUN: %{run} direct | FileCheck %s
// RUN: %{run} exchange | FileCheck %s
// RUN: %{run} narrow | FileCheck %s
// RUN: %{run} reflection | FileCheck %s
// RUN: %{run} internal | FileCheck %s
// RUN: %{run} internalReflection | FileCheck %s
// RUN: %{run} internalHandle | FileCheck %s
// CHECK: before: 1 1 1
// CHECK: made not entrant: GuessedOffsets{{.*}} may be rewritten
// CHECK: after: 2 2 1
// CHECK: later: 3 3 1
// CHECK: loaded later: 4
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

public class GuessedOffsets {
    static class Probe { long value; }
    static class Cell { long value; Cell(long value) { this.value = value; } }
    static class Pair { long first, second; Pair(long both) { first = both; second = both; } }
    static class Late { static final Late ONE = new Late(1); long value; Late(long value) { this.value = value; } }

    static final Cell CELL = new Cell(1);
    static final Pair PAIR = new Pair(1);
    static sun.misc.Unsafe unsafe;

    static long hotRead() {
        return 100 * CELL.value + 10 * PAIR.second + PAIR.first;
    }

    static long hotLate() {
        return Late.ONE.value;
    }

    static void show(String when) {
        long digits = 0;
        for (int i = 0; i < 3000; i++) digits = hotRead();
        System.out.println(when + ": " + digits / 100 + " " + digits / 10 % 10 + " " + digits % 10);
    }

    static void write(String route, Object object, long offset, long value) throws Throwable {
        Class<?>[] types = {Object.class, long.class, long.class};
        switch (route) {
            case "direct" -> unsafe.putLong(object, offset, value);
            case "exchange" -> unsafe.getAndSetLong(object, offset, value);
            case "narrow" -> unsafe.putByte(object, offset, (byte) value);
            case "reflection" -> sun.misc.Unsafe.class.getMethod("putLong", types).invoke(unsafe, object, offset, value);
            case "internal" -> jdk.internal.misc.Unsafe.getUnsafe().putLongRelease(object, offset, value);
            case "internalReflection" -> jdk.internal.misc.Unsafe.class.getMethod("putLong", types)
                .invoke(jdk.internal.misc.Unsafe.getUnsafe(), object, offset, value);
            default -> MethodHandles.lookup()
                .findVirtual(jdk.internal.misc.Unsafe.class, "putLong", MethodType.methodType(void.class, types))
                .invoke(jdk.internal.misc.Unsafe.getUnsafe(), object, offset, value);
        }
    }

    public static void main(String[] args) throws Throwable {
        Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = (sun.misc.Unsafe) field.get(null);
        long offset = unsafe.objectFieldOffset(Probe.class.getDeclaredField("value"));
        // Reading through Unsafe, and the library's own writes, leave the folding on.
        unsafe.getLong(CELL, offset);
        MethodHandles.lookup().findSetter(Probe.class, "value", long.class).invoke(new Probe(), 5L);
        show("before");
        for (long value = 2; value <= 3; value++) {
            write(args[0], CELL, offset, value);
            write(args[0], PAIR, offset + 8, value);
            show(value == 2 ? "after" : "later");
        }
        for (int i = 0; i < 3000; i++) hotLate();
        write(args[0], Late.ONE, offset, 4);
        System.out.println("loaded later: " + hotLate());
    }
}
