// Math's exact arithmetic and Array.getLength are inline until they meet a case that throws.
// EXPECT: ExactArithmetic::ofInts bets on intrinsic
// EXPECT: ExactArithmetic::ofLongs bets on intrinsic
// EXPECT: ExactArithmetic::lengthOf bets on intrinsic
// EXPECT: ExactArithmetic::ofInts traps for intrinsic
import java.lang.reflect.Array;

public class ExactArithmetic {
    static final long[] SMALL = {0, 1, -1, 46340, -46340};
    static final long[] ANY = {0, -1, 2, 46341, Integer.MIN_VALUE, Integer.MAX_VALUE, 3037000500L, Long.MIN_VALUE, Long.MAX_VALUE};

    static int ofInts(int kind, int x, int y) {
        return kind == 0 ? Math.addExact(x, y) : kind == 1 ? Math.subtractExact(x, y) : Math.multiplyExact(x, y);
    }

    static long ofLongs(int kind, long x, long y) {
        return kind == 0 ? Math.addExact(x, y) : kind == 1 ? Math.subtractExact(x, y) : Math.multiplyExact(x, y);
    }

    static int lengthOf(Object array) { return Array.getLength(array); }

    static void run(long[] numbers, Object... arrays) {
        long hash = 0;
        for (int i = 0; i < 5000; i++) {
            long x = numbers[i / 3 % numbers.length], y = numbers[i / 3 / numbers.length % numbers.length];
            try { hash = 31 * hash + ofInts(i % 3, (int) x, (int) y); } catch (ArithmeticException e) { hash += e.getMessage().length(); }
            try { hash = 31 * hash + ofLongs(i % 3, x, y); } catch (ArithmeticException e) { hash += e.getMessage().length(); }
            try { hash = 31 * hash + lengthOf(arrays[i % arrays.length]); } catch (RuntimeException e) { hash += e.getClass().getName().length(); }
        }
        System.out.println(hash);
    }

    public static void main(String[] args) {
        run(SMALL, new int[0], new String[3], new long[2][1]);
        run(ANY, new byte[5], null, "text", new Object());
    }
}
