// PLATFORM: bare
// EXPECT: LinearTests::longCounter traps for predicate
// EXPECT: LinearTests::widened traps for predicate
// EXPECT: LinearTests::aligned traps for predicate
/** Comparisons of what is linear in a counter are hoisted. Each loop then meets values that wrap around. */
public class LinearTests {
    static final int[] DATA = {3, 1, 4, 1, 5, 9, 2, 6};

    static long longCounter(long from, long to, long offset, long limit) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            long at = (i + offset) * 8;
            if (at < 0 || at >= limit) throw new IllegalStateException("" + sum);
            sum += at;
        }
        return sum;
    }

    static long widened(long from, long to, long offset, long limit) {
        long sum = 0;
        for (int i = (int) from; i < (int) to; i++) {
            if ((long) (i * 4 + (int) offset) * 2 > limit) throw new IllegalStateException("" + sum);
            sum += i;
        }
        return sum;
    }

    static long narrowed(long from, long to, long offset, long limit) {
        long sum = 0;
        try {
            for (long i = from; i < to; i += 2) sum = sum * 3 + DATA[(int) (i - offset)];
        } catch (ArrayIndexOutOfBoundsException e) {
            return ~sum;
        }
        return sum;
    }

    static long falling(long from, long to, long offset, long limit) {
        long sum = 0;
        for (int i = (int) to; i > (int) from; i--) {
            if ((int) offset - i > (int) limit) throw new IllegalStateException("" + sum);
            sum += i;
        }
        return sum;
    }

    static long aligned(long from, long to, long offset, long limit) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            if (((offset + i * 4) & 3) != 0) throw new IllegalStateException("" + sum);
            sum += i;
        }
        return sum;
    }

    static long run(int which, long from, long to, long offset, long limit) {
        return which == 0 ? longCounter(from, to, offset, limit) : which == 1 ? widened(from, to, offset, limit)
             : which == 2 ? narrowed(from, to, offset, limit) : which == 3 ? falling(from, to, offset, limit) : aligned(from, to, offset, limit);
    }

    public static void main(String[] args) {
        long[] edges = {0, 1, -2, 1L << 29, Integer.MAX_VALUE - 5, Integer.MIN_VALUE + 1, (1L << 32) - 2, 1L << 44, (1L << 60) - 2, Long.MAX_VALUE - 5, Long.MIN_VALUE + 1};
        for (int which = 0; which < 5; which++) {
            long hash = 0;
            for (int i = 0; i < 1500; i++) hash = hash * 31 + run(which, 0, i % 8, 0, 100);
            for (long from : edges)
                for (long offset : edges)
                    for (long limit : new long[] {96, Integer.MAX_VALUE - 4, Long.MAX_VALUE - 4})
                        try {
                            hash = hash * 31 + run(which, from, from + 4, offset, limit + 4);
                        } catch (IllegalStateException e) {
                            hash = hash * 31 + e.getMessage().hashCode();
                        }
            System.out.println(hash);
        }
    }
}
