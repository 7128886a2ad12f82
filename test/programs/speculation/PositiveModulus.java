// The bet that docs/internals.md adds: it is made, it is lost once, and the results are right throughout.
// EXPECT: PositiveModulus::ofInts bets on positive_modulus
// EXPECT: PositiveModulus::ofInts traps once for positive_modulus
// EXPECT: PositiveModulus::ofLongs bets on positive_modulus
// EXPECT: PositiveModulus::ofLongs traps once for positive_modulus
public class PositiveModulus {
    static final long[] DIVIDENDS = {0, 1, -1, 6, -6, 7, -7, 50, -50, Integer.MIN_VALUE, Integer.MAX_VALUE,
        Long.MIN_VALUE, Long.MAX_VALUE};

    static int ofInts(int x, int y) { return Math.floorMod(x, y); }

    static long ofLongs(long x, long y) { return Math.floorMod(x, y); }

    static int mixed(long x, int y) { return Math.floorMod(x, y) + Math.floorMod((int) x, -5) + Math.floorMod((int) x, 8); }

    static void run(int... divisors) {
        long hash = 0;
        for (int i = 0; i < 6000; i++) {
            long x = DIVIDENDS[i % DIVIDENDS.length];
            int y = divisors[i % divisors.length];
            try {
                hash = 31 * hash + ofInts((int) x, y) + ofLongs(x, (long) y << (i & 32)) + mixed(x, y);
            } catch (ArithmeticException e) {
                hash += e.getMessage().length();
            }
        }
        System.out.println(hash);
    }

    public static void main(String[] args) {
        run(1, 7, 1 << 20, Integer.MAX_VALUE);
        run(-1, -7, 7, Integer.MIN_VALUE);
        run(0, 3);
    }
}
