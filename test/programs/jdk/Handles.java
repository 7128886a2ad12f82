import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;

/** Method handles of every kind, their combinators, mutable call sites and VarHandles. */
public class Handles {
    interface Named { default String name() { return "default"; } }
    static class Base implements Named {
        static long shared = 5;
        static Object anchor;
        volatile int count;
        Object link;
        String greet(int times) { return "base" + times; }
        private byte hidden() { return -3; }
    }
    static class Derived extends Base {
        @Override String greet(int times) { return "derived" + times; }
        static MethodHandles.Lookup lookup() { return MethodHandles.lookup(); }
    }

    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final MutableCallSite SITE = new MutableCallSite(methodType(int.class, int.class));
    static final MethodHandle CALL = SITE.dynamicInvoker();

    static int twice(int x) { return 2 * x; }
    static int negate(int x) { return -x; }
    static double mix(boolean a, byte b, char c, short d, int e, long f, float g, double h, Object i, long j) {
        return (a ? 1 : 0) + b + c + d + e + f + g + h + i.hashCode() + j;
    }

    static long callSite() throws Throwable {
        long sum = 0;
        for (int i = 0; i < 8_000; i++) sum += (int) CALL.invokeExact(i);
        return sum;
    }

    interface Attempt { Object run() throws Throwable; }

    static void show(Attempt attempt) {
        try {
            System.out.println(attempt.run());
        } catch (Throwable e) {
            System.out.println(e instanceof NullPointerException ? "NullPointerException" : e);
        }
    }

    public static void main(String[] args) throws Throwable {
        MethodType greeting = methodType(String.class, int.class);
        MethodHandle greet = LOOKUP.findVirtual(Base.class, "greet", greeting);
        Derived derived = (Derived) LOOKUP.findConstructor(Derived.class, methodType(void.class)).invoke();
        show(() -> greet.invoke(derived, 1));
        show(() -> greet.invoke(null, 1));
        show(() -> (String) greet.invokeExact(derived, 1));
        show(() -> Derived.lookup().findSpecial(Base.class, "greet", greeting, Derived.class).invoke(derived, 2));
        show(() -> LOOKUP.findVirtual(Named.class, "name", methodType(String.class)).invoke(derived));
        show(() -> LOOKUP.revealDirect(LOOKUP.findVirtual(Base.class, "name", methodType(String.class))));
        show(() -> LOOKUP.findVirtual(Named.class, "hashCode", methodType(int.class)).type());
        show(() -> LOOKUP.findVirtual(Base.class, "hidden", methodType(byte.class)).invoke(derived));
        show(() -> LOOKUP.findVirtual(Base.class, "absent", greeting));
        show(() -> LOOKUP.findStatic(Base.class, "greet", greeting));
        show(() -> LOOKUP.findGetter(Base.class, "absent", int.class));
        show(() -> Arrays.toString((int[]) MethodHandles.publicLookup().findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[] {4})));
        show(() -> LOOKUP.findStaticGetter(Base.class, "shared", long.class).invoke());
        for (var method : Handles.class.getDeclaredMethods())
            if (method.getName().equals("mix"))
                show(() -> LOOKUP.unreflect(method).invokeWithArguments(true, (byte) -2, 'c', (short) -4, 5, 6L, 7f, 8.5, "i", 1L << 33));
        show(() -> MethodHandles.catchException(MethodHandles.throwException(String.class, IllegalStateException.class),
                IllegalStateException.class, LOOKUP.findVirtual(IllegalStateException.class, "getMessage", methodType(String.class)))
                .invoke(new IllegalStateException("caught")));

        for (String name : new String[] {"twice", "twice", "negate", "twice"}) {
            SITE.setTarget(LOOKUP.findStatic(Handles.class, name, SITE.type()));
            System.out.println(callSite());
        }

        VarHandle count = LOOKUP.findVarHandle(Base.class, "count", int.class);
        VarHandle link = LOOKUP.findVarHandle(Base.class, "link", Object.class);
        VarHandle anchor = LOOKUP.findStaticVarHandle(Base.class, "anchor", Object.class);
        for (int i = 0; i < 8_000; i++) {
            count.getAndAdd(derived, i);
            link.compareAndSet(derived, derived.link, new int[] {i});
            anchor.setVolatile(new long[] {i});
        }
        System.gc();
        System.out.println(derived.count + " " + ((int[]) derived.link)[0] + " " + ((long[]) Base.anchor)[0]);
        byte[] bytes = new byte[11];
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).set(bytes, 3, 0x0102030405060708L);
        System.out.println(Arrays.toString(bytes));
        show(() -> MethodHandles.arrayElementVarHandle(byte[].class).getAndBitwiseOr(bytes, 11, (byte) 1));
    }
}
