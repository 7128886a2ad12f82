/** Exceptions that are caught close by and far away, with and without a stack trace. */
public class Exceptions extends Benchmark {
    static final class Backtrack extends RuntimeException {
        final int depth;

        Backtrack(int depth) {
            super(null, null, false, false);
            this.depth = depth;
        }
    }

    private final String[] fields = new String[2000];
    private int cleanups;

    Exceptions() {
        super(40, 1_032_180_449L);
        Rng rng = new Rng(23);
        for (int i = 0; i < fields.length; i++) {
            fields[i] = (rng.nextInt(20) == 0 ? "n/a" : "") + rng.nextInt(100_000);
        }
    }

    private static int checked(int value) {
        if (value % 8 == 0) {
            throw new Backtrack(value);
        }
        return value;
    }

    private int descend(int depth, int target) {
        try {
            if (depth == target) {
                throw new Backtrack(depth);
            }
            return depth == 8 ? 0 : 1 + descend(depth + 1, target);
        } finally {
            cleanups++;
        }
    }

    @Override
    long round() {
        long total = 0;
        cleanups = 0;
        for (int i = 0; i < 50_000; i++) {
            try {
                total += checked(i);
            } catch (Backtrack e) {
                total -= e.depth;
            }
        }
        for (int i = 0; i < fields.length; i++) {
            try {
                total += descend(0, i % 16);
            } catch (Backtrack e) {
                total += e.depth;
            }
            try {
                total += Integer.parseInt(fields[i]);
            } catch (NumberFormatException e) {
                total++;
            }
        }
        return total + cleanups;
    }

    public static void main(String[] args) {
        new Exceptions().measure(args);
    }
}
