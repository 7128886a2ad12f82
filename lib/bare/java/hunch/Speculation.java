package hunch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Tells Hunch what to bet on. The bodies here are the meaning of each primitive, so a program gives the same result on
 * any JVM. A label is a constant string that Hunch's reports show.
 */
public final class Speculation {
    private Speculation() {}

    /** Compiled code takes the condition to be true, and traps if it is not. */
    public static boolean speculate(boolean condition, String label) {
        return condition;
    }

    /** Compiled code knows the result as a constant: one of the few values, by identity, that this call has met. */
    public static <T> T promote(T value, String label) {
        return value;
    }

    public static int promote(int value, String label) {
        return value;
    }

    public static long promote(long value, String label) {
        return value;
    }

    public static float promote(float value, String label) {
        return value;
    }

    public static double promote(double value, String label) {
        return value;
    }

    /** As promote, for the object's class alone. */
    public static <T> T promoteClass(T object, String label) {
        return object;
    }

    /** These throw ArithmeticException on overflow, and compiled code bets that they do not. */
    public static int addExact(int a, int b, String label) {
        return toInt((long) a + b);
    }

    public static int subtractExact(int a, int b, String label) {
        return toInt((long) a - b);
    }

    public static int multiplyExact(int a, int b, String label) {
        return toInt((long) a * b);
    }

    public static long addExact(long a, long b, String label) {
        return unless(b < 0 != a + b < a, a + b);
    }

    public static long subtractExact(long a, long b, String label) {
        return unless(b > 0 != a - b < a, a - b);
    }

    public static long multiplyExact(long a, long b, String label) {
        return unless(a == -1 ? b == Long.MIN_VALUE : a != 0 && a * b / a != b, a * b);
    }

    private static int toInt(long result) {
        if (result != (int) result) throw new ArithmeticException("integer overflow");
        return (int) result;
    }

    private static long unless(boolean overflows, long result) {
        if (overflows) throw new ArithmeticException("long overflow");
        return result;
    }

    /** A fact that holds until it is invalidated. Where the object is a constant, compiled code never tests it. */
    public static final class Assumption {
        private final String label;
        private volatile boolean isBroken;
        /** For the VM. */
        private long record;

        public Assumption(String label) {
            this.label = label;
        }

        public boolean isValid() {
            return !isBroken;
        }

        /** When this returns, no code that relied on the fact will run another instruction. */
        public void invalidate() {
            if (!isBroken) breakNow();
        }

        /** Hunch replaces this body. */
        private void breakNow() {
            isBroken = true;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    /** A promise that the field keeps its first value other than zero or null, as do the elements of an array in it. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.FIELD)
    public @interface Stable {
        String value() default "";
    }

    /** A promise that the same arguments, by identity, give the same result, and that a call can be left out. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface Pure {
        String value() default "";
    }

    /** Inlined whatever its size and however rare the call. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
    public @interface ForceInline {
        String value() default "";
    }

    /** Never inlined. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
    public @interface DontInline {
        String value() default "";
    }
}
