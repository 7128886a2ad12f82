// The methods of Math and the bit operations that a JIT replaces give the library's answers, in their corners too.
// STATS(tier4): compilations.total >= 3
public class MathFunctions {
    static long hash;

    static void mix(long value) {
        hash = Long.rotateLeft(hash, 5) * 1_000_003 + value;
    }

    static void mix(double value) {
        mix(Double.doubleToLongBits(value));
    }

    static void exact(double a, double b) {
        mix(Math.sqrt(a));
        mix(Math.abs(a));
        mix(Math.min(a, b));
        mix(Math.max(a, b));
        mix(Math.min((float) a, (float) b) + Math.abs((float) b));
        mix(Math.floor(a));
        mix(Math.ceil(a));
        mix(Math.rint(a));
        mix(Math.round(a) + Math.round((float) b) + Double.compare(a, b));
        mix(Math.copySign(1, b == b ? b : 1) * Math.signum(a));
        mix(Float.intBitsToFloat(Float.floatToIntBits((float) a) ^ 1));
    }

    static void transcendental(double a, double b) {
        mix(Math.sin(a) + Math.cos(b));
        mix(Math.tan(a));
        mix(Math.exp(a));
        mix(Math.log(a));
        mix(Math.log10(b));
        mix(Math.pow(a, b));
        mix(Math.atan2(a, b));
        mix(StrictMath.cbrt(a) + Math.hypot(a, b));
    }

    static void bits(long a, int b) {
        mix(Math.abs(a) + Math.abs(b) + Math.min(a, b) + Math.max((int) a, b) + Math.multiplyHigh(a, a - 7));
        mix(Long.numberOfLeadingZeros(a) + 100 * Long.numberOfTrailingZeros(a) + 10_000 * Long.bitCount(a));
        mix(Integer.numberOfLeadingZeros(b) + 100 * Integer.numberOfTrailingZeros(b) + 10_000 * Integer.bitCount(b));
        mix(Long.reverseBytes(a) + Integer.reverseBytes(b) + Integer.rotateRight((int) a, b));
        try {
            mix(Math.floorMod(a, b) + Math.floorDiv(a, b));
            mix(Math.addExact(b, b));
            mix(Math.multiplyExact(a, b));
            mix(Math.toIntExact(a));
        } catch (ArithmeticException e) {
            mix(e.getMessage().hashCode());
        }
    }

    public static void main(String[] args) {
        for (int i = 1; i < 3000; i++) {
            exact(i * 0.37, 50.5 - i % 100);
            transcendental(i / 100.0, 1 + i % 7 / 3.0);
            bits(i * 31L, i);
        }
        System.out.println(hash);
        double[] reals = {
            0.0, -0.0, 0.5, -0.5, 0.49999999999999994, 2.5, -1, 2, 1e22, Double.NaN, Double.MIN_VALUE,
            Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
        };
        for (double a : reals) {
            hash = 0;
            for (double b : reals) {
                exact(a, b);
            }
            long exactHash = hash;
            for (double b : reals) {
                transcendental(a, b);
            }
            System.out.println(a + ": " + exactHash + " " + hash);
        }
        long[] wholes = {0, 1, -1, -7, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE};
        for (long a : wholes) {
            hash = 0;
            for (long b : wholes) {
                bits(a, (int) b);
            }
            System.out.println(a + ": " + hash);
        }
    }
}
