// The fields that the library marks as contended lie a cache line from the header.
// RUN: rm -rf %t && %javac -d %t %s && %hunch run -cp %t ContendedFields | FileCheck %s
// CHECK: Striped64$Cell true
// CHECK-NEXT: AtomicLong false
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class ContendedFields {
    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        for (String name : new String[] {"Striped64$Cell", "AtomicLong"}) {
            Field value = Class.forName("java.util.concurrent.atomic." + name).getDeclaredField("value");
            System.out.println(name + " " + (((Unsafe) instance.get(null)).objectFieldOffset(value) >= 64));
        }
    }
}
