// Loops whose bounds lie near zero and the integer limits fail at the right index, after the right stores.
// STATS(tier4): deoptimizations.total >= 1
public class RangeChecks {
    static final int MIN = Integer.MIN_VALUE;
    static final int MAX = Integer.MAX_VALUE;
    static final int SHAPES = 6;

    static void up(int[] a, int start, int limit, int offset) {
        for (int i = start; i < limit; i++) {
            a[i + offset] += i;
        }
    }

    static void upInclusive(int[] a, int start, int limit, int offset) {
        for (int i = start; i <= limit; i += 3) {
            a[i + offset] += i;
        }
    }

    static void down(int[] a, int start, int limit, int offset) {
        for (int i = limit; i > start; i -= 2) {
            a[i - offset] += i;
        }
    }

    static void scaled(int[] a, int start, int limit, int offset) {
        for (int i = start; i < limit; i++) {
            a[2 * i + offset] += i;
        }
    }

    static void mirrored(int[] a, int start, int limit, int offset) {
        for (int i = start; i != limit; i++) {
            a[offset - i] += i;
        }
    }

    static void longStride(int[] a, int start, int limit, int offset) {
        for (int i = start; i < limit; i += MAX - 1) {
            a[i + offset] += i;
        }
    }

    static long attempt(int shape, int start, int limit, int offset) {
        int[] a = new int[8];
        long hash = 0;
        try {
            switch (shape) {
                case 0 -> up(a, start, limit, offset);
                case 1 -> upInclusive(a, start, limit, offset);
                case 2 -> down(a, start, limit, offset);
                case 3 -> scaled(a, start, limit, offset);
                case 4 -> mirrored(a, start, limit, offset);
                default -> longStride(a, start, limit, offset);
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            hash = e.getMessage().hashCode();
        }
        for (int element : a) {
            hash = hash * 31 + element;
        }
        return hash;
    }

    public static void main(String[] args) {
        int[] edges = {0, 1, -1, 7, 8, MAX - 4, MAX, MIN, MIN + 4};
        for (int shape = 0; shape < SHAPES; shape++) {
            long hash = 0;
            for (int i = 0; i < 3000; i++) {
                hash += attempt(shape, 0, 1 + i % 3, shape == 4 ? 5 : shape == 2 ? 0 : 1);
            }
            for (int start : edges) {
                for (int limit : edges) {
                    for (int offset : edges) {
                        hash = hash * 31 + attempt(shape, start, limit, offset);
                    }
                }
                System.out.println("shape " + shape + " from " + start + ": " + hash);
            }
        }
        // A loop that never runs must not fail a check that was hoisted out of it.
        up(null, 0, 0, 0);
        down(null, 5, 5, 0);
    }
}
