// Integer operations that are undefined in C or LLVM and defined in Java, with variable and constant operands.
// STATS(tier4): compilations.total >= 4
public class IntegerCorners {
    static long hash;

    static void mix(long value) {
        hash = hash * 1_000_003 + value;
    }

    static void ints(int a, int b) {
        mix(a + b ^ (long) (a - b) << 32);
        mix(a * b ^ (long) -a << 32);
        mix((a << b) + 3L * (a >> b) + 5L * (a >>> b));
        mix((a & b) + 3L * (a | b) + 5L * (a ^ ~b));
        mix((byte) a + 3L * (short) a + 5L * (char) a);
        mix((a + 1 > a ? 1 : 0) + (a - b < 0 ? 2 : 0) + (a < b ? 4 : 0) + (a * 2 / 2 == a ? 8 : 0));
        try {
            mix(a / b + 3L * (a % b));
        } catch (ArithmeticException e) {
            mix(e.getMessage().length());
        }
    }

    static void longs(long a, long b) {
        mix((a + b) * 3 + (a - b) * 5 + a * b - a);
        mix((a << b) + 3 * (a >> b) + 5 * (a >>> b));
        mix((a & b) + 3 * (a | b) + 5 * (a ^ ~b) + (int) a);
        mix((a + 1 > a ? 1 : 0) + (a <= b ? 2 : 0) + (a == b ? 4 : 0) + (-a < 0 ? 8 : 0));
        try {
            mix(a % b + 3 * (a / b));
        } catch (ArithmeticException e) {
            mix(e.getMessage().length());
        }
    }

    static void byConstants(int a, long b) {
        mix(a / -1 + 3L * (a % -1) + 5L * (a / 8) + 7L * (a % 8) + 11L * (a / 7) + 13L * (a / Integer.MIN_VALUE));
        mix(b / -1 + 3 * (b % -1) + 5 * (b / -16) + 7 * (b % 10) + 11 * (b / Long.MIN_VALUE));
        mix((a << 32) + 3L * (a >> 33) + 5L * (a >>> -1) + 7 * (b << 64) + 11 * (b >> 65) + 13 * (b >>> -1));
        a += 32_767;
        a -= 129;
        mix(a);
    }

    // Locals, unlike literals, are left by javac for the JIT to fold.
    static void folded() {
        int min = Integer.MIN_VALUE;
        long longMin = Long.MIN_VALUE;
        int minusOne = -1;
        int wide = 97;
        mix(min / minusOne + 3L * (min % minusOne) + 5L * -min + 7L * (min - 1) + 11L * (min * minusOne));
        mix(longMin / minusOne + 3 * (longMin % minusOne) + 5 * (longMin - 1) + 7 * (longMin >>> wide));
        mix((minusOne << wide) + 3L * (min >> wide) + 5L * (min >>> minusOne) + (char) minusOne + (byte) (wide * 2));
    }

    public static void main(String[] args) {
        for (int i = 1; i < 12_000; i++) {
            ints(i, 1 + (i & 15));
            longs(i * 1001L, 1 + (i & 15));
            byConstants(i, i);
            folded();
        }
        System.out.println(hash);
        long[] edges = {
            1, -1, 2, 31, 32, 33, 63, 64, -129, 65_535, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32,
            Long.MAX_VALUE, Long.MIN_VALUE, 0,
        };
        for (int pass = 0; pass < 8; pass++) {
            for (long a : edges) {
                hash = 0;
                for (long b : edges) {
                    ints((int) a, (int) b);
                    longs(a, b);
                    byConstants((int) a, b);
                }
                if (pass % 7 == 0) {
                    System.out.println(a + ": " + hash);
                }
            }
        }
    }
}
