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

    /**
     * Call it at the head of a dispatch loop. The loop's body is compiled once for each value of pc, with that value as
     * a constant, and paths with equal values merge.
     */
    public static int mergePoint(int pc, String label) {
        return pc;
    }

    /** What follows stands at this line of the guest's source, in reports. Both must be constants to the compiler. */
    public static void position(String file, int line) {}

    /** If compiled code does not know the value as a constant, one warning says where that was lost. */
    public static <T> T requireConstant(T value, String label) {
        return value;
    }

    public static boolean requireConstant(boolean value, String label) {
        return value;
    }

    public static int requireConstant(int value, String label) {
        return value;
    }

    public static long requireConstant(long value, String label) {
        return value;
    }

    public static float requireConstant(float value, String label) {
        return value;
    }

    public static double requireConstant(double value, String label) {
        return value;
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
        return unless(addOverflows(a, b), a + b);
    }

    public static long subtractExact(long a, long b, String label) {
        return unless(subtractOverflows(a, b), a - b);
    }

    public static long multiplyExact(long a, long b, String label) {
        return unless(multiplyOverflows(a, b), a * b);
    }

    /** Whether the result would not fit. Compiled code branches on the processor's flag. */
    public static boolean addOverflows(int a, int b) {
        return (long) a + b != a + b;
    }

    public static boolean subtractOverflows(int a, int b) {
        return (long) a - b != a - b;
    }

    public static boolean multiplyOverflows(int a, int b) {
        return (long) a * b != a * b;
    }

    public static boolean addOverflows(long a, long b) {
        return ((a ^ (a + b)) & (b ^ (a + b))) < 0;
    }

    public static boolean subtractOverflows(long a, long b) {
        return ((a ^ b) & (a ^ (a - b))) < 0;
    }

    public static boolean multiplyOverflows(long a, long b) {
        if (a == (int) a && b == (int) b) return false;
        return a == -1 ? b == Long.MIN_VALUE : a != 0 && a * b / a != b;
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

    /**
     * Compiled code takes the field for a constant once it is not zero or null, and so the elements of an array in it.
     * An assignment that changes such a value throws that code away.
     */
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

    /** A call that a return follows, outside any handler or lock, replaces the frame. Other JVMs keep the frame. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    public @interface TailCalls {
        String value() default "";
    }

    /**
     * The method has a version, with its own profile and code, for each hot object that is passed as this parameter, or
     * as the receiver of this method. In that version the object is a constant.
     */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.PARAMETER})
    public @interface Specialize {
        String value() default "";
    }

    /** The method's loops with a constant trip count are unrolled, so that each turn has constants of its own. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
    public @interface Unroll {
        String value() default "";
    }

    /** Each call site has its own profile of the method, so what one caller passes does not slow another. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
    public @interface ProfileEachCall {
        String value() default "";
    }
}
