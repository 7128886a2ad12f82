import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Collections;

/** Who a reflective call comes from once it is inlined, and handles that the compiler cannot see through. */
public class Callers {
    static class Inner {
        static Class<?> whoAmI() {
            return MethodHandles.lookup().lookupClass();
        }
    }

    private static int secret(int x) {
        return x + 1;
    }

    static String call(Method method, int x) throws Exception {
        try {
            return method.invoke(null, x).toString();
        } catch (IllegalAccessException refused) {
            return refused.getMessage();
        }
    }

    static long sum(long a, double b, int c, long d, long e, long f, long g, long h, long i) {
        return a + 2 * (long) b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i;
    }

    static int length(MethodHandle handle, String text) throws Throwable {
        try {
            return (int) handle.invokeExact(text);
        } catch (NullPointerException e) {
            return -1;
        }
    }

    public static void main(String[] args) throws Throwable {
        Method[] methods = {Callers.class.getDeclaredMethod("secret", int.class),
                            Integer.class.getDeclaredMethod("toUnsignedString0", int.class, int.class)};
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle length = lookup.unreflect(String.class.getMethod("length"));
        MethodHandle sum = null;
        for (Method method : Callers.class.getDeclaredMethods())
            if (method.getName().equals("sum")) sum = lookup.unreflect(method);
        Class<?>[] types = {int.class, Runnable.class, Object.class, Inner[].class, Collections.emptyList().getClass()};
        long hash = 0;
        for (int i = 0; i < 700; i++) {
            Class<?> type = types[i % types.length];
            hash = hash * 31 + (Inner.whoAmI() + " " + type.getSuperclass()).hashCode() + type.getModifiers();
            hash = hash * 31 + call(methods[i % 50 == 49 ? 1 : 0], i).hashCode();
            hash = hash * 31 + length(i == 650 ? null : length, i == 660 ? null : "x".repeat(i % 5));
            hash = hash * 31 + (long) sum.invokeExact(1L, i / 2.0, i, 4L, 5L, 6L, 7L, hash, 9L);
        }
        System.out.println(hash);
    }
}
