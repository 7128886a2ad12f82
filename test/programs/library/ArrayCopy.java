// System.arraycopy: overlap, every element size, bad ranges and types, and a copy that stops at a bad element.
// STATS(tier4): compilations.total >= 3
import java.util.Arrays;

public class ArrayCopy {
    static void ints(int[] from, int start, int[] to, int at, int length) {
        System.arraycopy(from, start, to, at, length);
    }

    static void references(Object[] from, int start, Object[] to, int at, int length) {
        System.arraycopy(from, start, to, at, length);
    }

    static void untyped(Object from, int start, Object to, int at, int length) {
        System.arraycopy(from, start, to, at, length);
    }

    static long sizes(int start, int at, int length) {
        byte[] b = {1, 2, 3, 4, 5, 6, 7, 8, 9};
        char[] c = {1, 2, 3, 4, 5, 6, 7, 8, 9};
        double[] d = {1, 2, 3, 4, 5, 6, 7, 8, 9};
        System.arraycopy(b, start, b, at, length);
        System.arraycopy(c, start, c, at, length);
        System.arraycopy(d, start, d, at, length);
        long hash = 0;
        for (int i = 0; i < b.length; i++) {
            hash = hash * 31 + b[i] + 10 * c[i] + 100 * (long) d[i];
        }
        return hash;
    }

    static void attempt(Object from, int start, Object to, int at, int length) {
        String outcome = "copied";
        try {
            if (from instanceof int[] source && to instanceof int[] target) {
                ints(source, start, target, at, length);
            } else if (from instanceof Object[] source && to instanceof Object[] target) {
                references(source, start, target, at, length);
            } else {
                untyped(from, start, to, at, length);
            }
        } catch (RuntimeException e) {
            outcome = e.getClass().getName();
        }
        System.out.println(outcome + " " + Arrays.deepToString(new Object[] {to}));
    }

    public static void main(String[] args) {
        int[] numbers = {1, 2, 3, 4, 5, 6};
        Object[] old = new Object[6];
        long hash = 0;
        for (int i = 0; i < 12_000; i++) {
            numbers[0] = i;
            ints(numbers, i & 1, numbers, i % 3, 4);
            untyped(numbers, 0, numbers, 1, i & 3);
            // Young objects copied into an array that grows old need the write barrier.
            references(new Object[] {new int[] {i}}, 0, old, i % 6, 1);
            hash = hash * 31 + numbers[5] + sizes(i % 4, i % 3, i % 7);
            hash += i < 6 ? 0 : ((int[]) old[(i + 1) % 6])[0];
        }
        System.out.println(hash);

        int max = Integer.MAX_VALUE;
        int[][] ranges = {
            {0, 0, 0}, {3, 3, 0}, {4, 0, 0}, {0, 4, 0}, {-1, 0, 1}, {0, -1, 1}, {0, 0, -1}, {1, 0, 3}, {0, 1, 3},
            {1, 1, max}, {max, 0, 1}, {0, max, max}, {0, 0, 3},
        };
        for (int[] range : ranges) {
            attempt(new int[] {1, 2, 3}, range[0], new int[3], range[1], range[2]);
            attempt(new String[] {"a", "b", "c"}, range[0], new Object[3], range[1], range[2]);
        }
        attempt(new Object[] {"a", null, 3, "d"}, 0, new String[] {"w", "x", "y", "z"}, 0, 4);
        attempt(new Integer[] {null, 1}, 0, new String[] {"x", "y"}, 0, 2);
        attempt(new Object[] {new int[] {1}, new long[1]}, 0, new int[2][], 0, 2);
        attempt(new int[1], 0, new long[1], 0, 0);
        attempt(new byte[1], 0, new boolean[1], 0, 1);
        attempt(new int[1], -1, new Object[1], 0, 1);
        attempt("text", 0, new char[1], 0, 1);
        attempt(new char[1], 0, "text", 0, 0);
        attempt(null, 0, new int[1], 0, 0);
        attempt(new int[1], -1, null, 0, 0);
        System.out.println(Arrays.toString(Arrays.copyOf(new Object[] {"a"}, 2, String[].class)));
    }
}
