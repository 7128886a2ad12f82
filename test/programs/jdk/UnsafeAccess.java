// Unsafe reaches instance and static fields alike in every tier.
// STATS(tier4): deoptimizations.by_reason.intrinsic >= 1
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class UnsafeAccess {
    static Unsafe unsafe;
    static long total;
    static Object latest;
    long count;
    Object held;

    static long step(Object base, long numberOffset, long referenceOffset, int i) {
        long before = unsafe.getLong(base, numberOffset);
        unsafe.putLong(base, numberOffset, before + i);
        unsafe.compareAndSwapLong(base, numberOffset, before + i, before + i + 1);
        unsafe.putObjectVolatile(base, referenceOffset, new int[] {i});
        return before + ((int[]) unsafe.getObject(base, referenceOffset))[0];
    }

    static long run(Object base, long numberOffset, long referenceOffset) {
        long hash = 0;
        for (int i = 0; i < 20_000; i++) {
            hash = hash * 31 + step(base, numberOffset, referenceOffset, i);
        }
        return hash;
    }

    static Field field(String name) throws Exception {
        return UnsafeAccess.class.getDeclaredField(name);
    }

    static String allocate(Class<?> type) {
        try {
            return unsafe.allocateInstance(type).getClass().getName();
        } catch (Exception e) {
            return e.toString();
        }
    }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe = (Unsafe) instance.get(null);

        UnsafeAccess object = new UnsafeAccess();
        System.out.println(run(object, unsafe.objectFieldOffset(field("count")), unsafe.objectFieldOffset(field("held"))));
        System.out.println(object.count + " " + ((int[]) object.held)[0]);

        long number = unsafe.staticFieldOffset(field("total"));
        long reference = unsafe.staticFieldOffset(field("latest"));
        System.out.println(run(unsafe.staticFieldBase(field("total")), number, reference));
        // Libraries take the class for the base without asking.
        System.out.println(run(UnsafeAccess.class, number, reference));
        System.out.println(total + " " + ((int[]) latest)[0]);

        for (int i = 0; i < 12_000; i++) allocate(i % 2 == 0 ? UnsafeAccess.class : Object.class);
        for (Class<?> type : new Class<?>[] {Object.class, Class.class, int.class, int[].class, Runnable.class, Number.class})
            System.out.println(allocate(type));
    }
}
