// Floating-point operations on NaN, signed zeros, infinities and extremes, compared bit for bit with NaNs alike.
// STATS(tier4): compilations.total >= 4
public class FloatCorners {
    static long hash;

    static void mix(long value) {
        hash = Long.rotateLeft(hash, 5) * 1_000_003 + value;
    }

    static void mix(double value) {
        mix(Double.doubleToLongBits(value));
    }

    static void doubles(double a, double b) {
        mix(a + b);
        mix(a - b);
        mix(a * b);
        mix(a / b);
        mix(a % b);
        mix(a * b + a);
        mix((a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a > b ? 4 : 0) + (a >= b ? 8 : 0) + (a == b ? 16 : 0)
                + (!(a < b) ? 32 : 0) + (a != b ? 64 : 0));
        mix(a < b ? a : b);
    }

    static void floats(float a, float b) {
        mix(a + b);
        mix(a - b);
        mix(a * b);
        mix(a / b);
        mix(a % b);
        mix((a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a > b ? 4 : 0) + (a >= b ? 8 : 0) + (a == b ? 16 : 0));
    }

    static void conversions(double a) {
        float f = (float) a;
        mix((int) a + 3L * (int) f + 5L * (byte) a + 7L * (char) f);
        mix((long) a + 3 * (long) f);
        mix(f);
        mix((float) (long) a);
        mix((double) (long) a + (float) (int) a);
    }

    // None of these may be simplified as it could be over the reals.
    static void identities(double a) {
        mix(a + 0.0);
        mix(0.0 - a);
        mix(-a);
        mix(a * 0.0);
        mix(a - a);
        mix(a / a);
        mix(a / 10);
        mix(a + 1e16 - 1e16);
        mix(a == a ? 1 : 0);
    }

    // Locals, unlike literals, are left by javac for the JIT to fold.
    static void folded() {
        double nan = Double.NaN;
        double zero = 0.0;
        double minusZero = -0.0;
        float huge = 1e30f;
        mix(1 / minusZero);
        mix(minusZero + zero);
        mix(minusZero % 1 * -zero);
        mix((int) nan + 3 * (long) nan + 5L * (int) huge + 7 * (long) -huge);
        mix((nan < zero ? 1 : 0) + (nan >= zero ? 2 : 0) + (nan != nan ? 4 : 0) + (zero == minusZero ? 8 : 0));
    }

    public static void main(String[] args) {
        for (int i = 1; i < 5000; i++) {
            doubles(i * 0.37, i % 50 + 0.1);
            floats(i * 0.37f, i % 50 + 0.1f);
            conversions(i * 1.7);
            identities(i / 3.0);
            folded();
        }
        System.out.println(hash);
        double[] edges = {
            0.0, -0.0, Double.NaN, 1, -1.5, 0.1, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE,
            Double.MAX_VALUE, Float.MIN_VALUE, -Float.MAX_VALUE, 0x1p31, -0x1p31 - 1, 0x1p63, -0x1p63, 16_777_217,
        };
        for (int pass = 0; pass < 8; pass++) {
            for (double a : edges) {
                hash = 0;
                for (double b : edges) {
                    doubles(a, b);
                    floats((float) a, (float) b);
                    conversions(a);
                    identities(a);
                }
                if (pass % 7 == 0) {
                    System.out.println(a + ": " + hash);
                }
            }
        }
    }
}
