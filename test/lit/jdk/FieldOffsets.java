// A stand-in class gives the offset of another's small field, as Lombok expects. No two fields overlap.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -cp %t FieldOffsets | FileCheck %s --match-full-lines -DPACKED="8, 12, 16, 18, 19, 20, 24"
// RUN: %hunch run -XX:-UseCompressedOops -cp %t FieldOffsets | FileCheck %s --match-full-lines -DPACKED="8, 10, 11, 12, 16, 24, 32"
// CHECK:      flag: 12 12 12 12
// CHECK-NEXT: accessible: true
// CHECK-NEXT: packed: {{\[}}[[PACKED]]]
// CHECK-NEXT: VarHandleDesc[static FieldOffsets$Base.counter:long]

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.*;
import sun.misc.Unsafe;

public class FieldOffsets {
    static class Alone { boolean flag; }
    static class WithReference { boolean flag; volatile Object cache; static Object other; }
    static class WithLong { long time; boolean flag; Object cache; }
    static class WithLater { boolean flag; boolean later; byte last; }

    static class Base { static long counter; Object a; int b; }
    static class Middle extends Base { byte c; short d; }
    static class Leaf extends Middle { double e; boolean f; char g; }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);

        System.out.print("flag:");
        for (Class<?> type : List.of(Alone.class, WithReference.class, WithLong.class, WithLater.class))
            System.out.print(" " + unsafe.objectFieldOffset(type.getDeclaredField("flag")));
        long standIn = unsafe.objectFieldOffset(Alone.class.getDeclaredField("flag"));
        System.out.println("\naccessible: " + unsafe.getBoolean(instance, standIn));

        Set<Long> offsets = new TreeSet<>();
        for (Class<?> type = Leaf.class; type != null; type = type.getSuperclass())
            for (Field field : type.getDeclaredFields())
                if (field.getName().length() == 1) offsets.add(unsafe.objectFieldOffset(field));
        System.out.println("packed: " + offsets);

        // The library finds a static field again from its offset.
        System.out.println(MethodHandles.lookup().findStaticVarHandle(Base.class, "counter", long.class)
                .describeConstable().get());
    }
}
