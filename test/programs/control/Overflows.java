// The tests for overflow, against arithmetic that cannot overflow; and what else keeps a language's numbers fast.
// EXPECT: Overflows::sumOfReals keeps no allocation
// EXPECT: Overflows::search keeps no allocation
import hunch.ControlFlowException;
import hunch.Speculation;
import java.math.BigInteger;

public class Overflows {
    static final long[] EDGES = {0, 1, -1, 2, -2, 46341, -46341, 65536, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 31,
        1L << 32, -(1L << 32), 3037000499L, 3037000500L, -3037000500L, 1L << 62, -(1L << 62), Long.MAX_VALUE, Long.MIN_VALUE};

    static int test(long a, long b) {
        return (Speculation.addOverflows(a, b) ? 1 : 0) | (Speculation.subtractOverflows(a, b) ? 2 : 0)
            | (Speculation.multiplyOverflows(a, b) ? 4 : 0);
    }

    static int test(int a, int b) {
        return (Speculation.addOverflows(a, b) ? 1 : 0) | (Speculation.subtractOverflows(a, b) ? 2 : 0)
            | (Speculation.multiplyOverflows(a, b) ? 4 : 0);
    }

    static int expected(long a, long b, int bits) {
        BigInteger x = BigInteger.valueOf(a);
        BigInteger y = BigInteger.valueOf(b);
        return (x.add(y).bitLength() >= bits ? 1 : 0) | (x.subtract(y).bitLength() >= bits ? 2 : 0)
            | (x.multiply(y).bitLength() >= bits ? 4 : 0);
    }

    static Object kept;

    // With one profile for all callers, the rare arm would be compiled into each, and its argument would escape.
    @Speculation.ProfileEachCall("add")
    static Object add(Object a, Object b, boolean isOdd) {
        if (isOdd) kept = a;
        return new double[] {((double[]) a)[0] + ((double[]) b)[0]};
    }

    static double sumOfReals(double x, boolean isOdd) {
        return ((double[]) add(new double[] {x}, new double[] {0.5}, isOdd))[0];
    }

    static final class Found extends ControlFlowException {
        final int index;

        Found(int index) {
            this.index = index;
        }
    }

    static void look(int index, int wanted) {
        if (index == wanted) throw new Found(index);
    }

    static int search(int wanted) {
        try {
            for (int i = 0; ; i++) look(i, wanted);
        } catch (Found found) {
            return found.index;
        }
    }

    public static void main(String[] args) {
        int wrong = 0;
        for (long a : EDGES) {
            for (long b : EDGES) {
                int wide = expected(a, b, 64);
                int narrow = expected((int) a, (int) b, 32);
                for (int i = 0; i < 5; i++) wrong += test(a, b) != wide || test((int) a, (int) b) != narrow ? 1 : 0;
            }
        }
        System.out.println(wrong + " wrong");
        if (wrong != 0) System.exit(1);

        for (int i = 0; i < 500; i++) add(new double[1], new double[1], i % 2 == 0);
        double sum = 0;
        for (int i = 0; i < 3000; i++) sum = sumOfReals(sum, false) + search(i % 3);
        System.out.println(sum + " " + sumOfReals(sum, true) + " " + new Found(0).getStackTrace().length);
    }
}
