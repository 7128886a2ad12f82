package wasm;

/** The operations on numbers that are not simply Java's. */
final class Numbers {
    private static final double TWO_TO_31 = 0x1p31, TWO_TO_32 = 0x1p32, TWO_TO_63 = 0x1p63, TWO_TO_64 = 0x1p64;

    private Numbers() {}

    static int divisor(int value) {
        if (value == 0) throw new Trap("integer divide by zero");
        return value;
    }

    static int divide(int a, int b) {
        if (divisor(b) == -1 && a == Integer.MIN_VALUE) throw new Trap("integer overflow");
        return a / b;
    }

    /** Whether a is less than b, as unsigned numbers. */
    static int below(int a, int b) {
        return a + Integer.MIN_VALUE < b + Integer.MIN_VALUE ? 1 : 0;
    }

    static long divisor(long value) {
        if (value == 0) throw new Trap("integer divide by zero");
        return value;
    }

    static long divide(long a, long b) {
        if (divisor(b) == -1 && a == Long.MIN_VALUE) throw new Trap("integer overflow");
        return a / b;
    }

    /** Whether a is less than b, as unsigned numbers. */
    static int below(long a, long b) {
        return a + Long.MIN_VALUE < b + Long.MIN_VALUE ? 1 : 0;
    }

    static long divideUnsigned(long a, long b) {
        if (divisor(b) < 0) return 1 - below(a, b);
        long quotient = (a >>> 1) / b << 1;
        return quotient + 1 - below(a - quotient * b, b);
    }

    static long remainderUnsigned(long a, long b) {
        return a - divideUnsigned(a, b) * b;
    }

    static long unsigned(int value) {
        return value & 0xFFFFFFFFL;
    }

    static int choose(int a, int b, int condition) {
        return condition != 0 ? a : b;
    }

    static long choose(long a, long b, int condition) {
        return condition != 0 ? a : b;
    }

    static float choose(float a, float b, int condition) {
        return condition != 0 ? a : b;
    }

    static double choose(double a, double b, int condition) {
        return condition != 0 ? a : b;
    }

    static Object choose(Object a, Object b, int condition) {
        return condition != 0 ? a : b;
    }

    /** A result must not be a signalling NaN, which Java's library may pass through. */
    static double quiet(double value) {
        return value == value ? value : value + value;
    }

    static float quiet(float value) {
        return value == value ? value : value + value;
    }

    static double truncate(double value) {
        return Math.copySign(Math.floor(Math.abs(value)), value);
    }

    /** The value, if it lies strictly between the bounds. A float converts to a double exactly. */
    private static double within(double value, double low, double high) {
        if (value > low && value < high) return value;
        throw new Trap(value == value ? "integer overflow" : "invalid conversion to integer");
    }

    static int toInt(double value) {
        return (int) within(value, -TWO_TO_31 - 1, TWO_TO_31);
    }

    static int toUnsignedInt(double value) {
        return (int) (long) within(value, -1, TWO_TO_32);
    }

    static long toLong(double value) {
        return (long) within(value, -0x1.0000000000001p63, TWO_TO_63);
    }

    static long toUnsignedLong(double value) {
        return saturateUnsignedLong(within(value, -1, TWO_TO_64));
    }

    static int saturateUnsignedInt(double value) {
        return (int) Math.min(Math.max((long) value, 0), 0xFFFFFFFFL);
    }

    static long saturateUnsignedLong(double value) {
        return value >= TWO_TO_63 ? (long) (value - TWO_TO_63) + Long.MIN_VALUE : Math.max((long) value, 0);
    }

    // Halving keeps the lowest bit, so that the one rounding goes the right way.
    static float unsignedToFloat(long value) {
        return value >= 0 ? value : (float) (value >>> 1 | value & 1) * 2;
    }

    static double unsignedToDouble(long value) {
        return value >= 0 ? value : (double) (value >>> 1 | value & 1) * 2;
    }
}
