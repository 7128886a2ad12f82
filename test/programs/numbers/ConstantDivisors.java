// A division by a constant becomes a multiplication, whose steps depend on the signs of the divisor and of its reciprocal.
// EXPECT(draft): ConstantDivisors::ofInt reaches tier 4
// EXPECT(draft): ConstantDivisors::ofLong reaches tier 4
public class ConstantDivisors {
    static long hash;

    static void mix(long quotient, long remainder) { hash = (hash * 31 + quotient) * 31 + remainder; }

    static void ofInt(int x) {
        mix(x / 2, x % 2); mix(x / 3, x % 3); mix(x / 5, x % 5);
        mix(x / 6, x % 6); mix(x / 7, x % 7); mix(x / 10, x % 10);
        mix(x / 16, x % 16); mix(x / 100, x % 100); mix(x / 641, x % 641);
        mix(x / 1000, x % 1000); mix(x / 0x40000000, x % 0x40000000); mix(x / 0x55555555, x % 0x55555555);
        mix(x / 0x7FFFFFFF, x % 0x7FFFFFFF); mix(x / -2, x % -2); mix(x / -3, x % -3);
        mix(x / -5, x % -5); mix(x / -7, x % -7); mix(x / -16, x % -16);
        mix(x / -0x7FFFFFFF, x % -0x7FFFFFFF); mix(x / 0x80000000, x % 0x80000000); mix(x / 1, x % 1);
        mix(x / -1, x % -1);
    }

    static void ofLong(long x) {
        mix(x / 2L, x % 2L); mix(x / 3L, x % 3L); mix(x / 7L, x % 7L);
        mix(x / 10L, x % 10L); mix(x / 19L, x % 19L); mix(x / 4096L, x % 4096L);
        mix(x / 1000000007L, x % 1000000007L); mix(x / 0x80000000L, x % 0x80000000L); mix(x / 0x100000001L, x % 0x100000001L);
        mix(x / 0x4000000000000000L, x % 0x4000000000000000L); mix(x / Long.MAX_VALUE, x % Long.MAX_VALUE); mix(x / -2L, x % -2L);
        mix(x / -3L, x % -3L); mix(x / -7L, x % -7L); mix(x / -0x80000000L, x % -0x80000000L);
        mix(x / Long.MIN_VALUE, x % Long.MIN_VALUE); mix(x / -1L, x % -1L);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 4; round++) {
            for (int bit = 0; bit < 64; bit++) {
                for (int step = -3; step <= 3; step++) {
                    long near = (1L << bit) + step;
                    for (long x : new long[] {near, -near, hash}) {
                        ofInt((int) x);
                        ofLong(x);
                    }
                }
            }
            System.out.println(hash);
        }
    }
}
