import java.lang.invoke.*;
import java.lang.reflect.Field;

/** A static field has its class as its base, in the interpreter and in compiled code. */
public class StaticBases {
    static long count;
    static Object link;
    static final VarHandle COUNT, LINK;
    static {
        try {
            COUNT = MethodHandles.lookup().findStaticVarHandle(StaticBases.class, "count", long.class);
            LINK = MethodHandles.lookup().findStaticVarHandle(StaticBases.class, "link", Object.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static long step(VarHandle varying, int i) {
        LINK.setVolatile((Object) new int[] {i});
        COUNT.getAndAdd((long) ((int[]) link)[0]);
        varying.compareAndSet(link, (Object) new int[] {2 * i});
        return count + ((int[]) varying.get())[0];
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(COUNT.describeConstable().get() + " " + LINK.describeConstable().get());
        long hash = 0;
        for (int i = 0; i < 8000; i++) hash = hash * 31 + step(LINK, i);
        System.out.println(hash);

        // By reflection, since javac warns of any use of this class.
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        System.setErr(new java.io.PrintStream(java.io.OutputStream.nullOutputStream())); // JDK 25 warns, with a path.
        Object unsafe = instance.get(null);
        Field field = StaticBases.class.getDeclaredField("count");
        Object base = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, field);
        Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, field);
        System.gc();
        System.out.println(base + " " + type.getMethod("getLong", Object.class, long.class).invoke(unsafe, base, offset));
        System.out.println(Runtime.Version.parse(System.getProperty("java.vm.version")).feature() == Runtime.version().feature());
    }
}
