// Calls with more arguments than there are registers, of mixed kinds, between compiled and interpreted methods.
// STATS(tier4): deoptimizations.total >= 1
public class ManyArguments {
    interface Sink {
        double take(byte a, double b, String c, long d, float e, char f, int[] g, short h, double i, boolean j,
                long k, Object l, float m, int n);
    }

    static class Adder implements Sink {
        @Override
        public double take(byte a, double b, String c, long d, float e, char f, int[] g, short h, double i, boolean j,
                long k, Object l, float m, int n) {
            double sum = a + 2 * b + 3 * c.length() + 5 * d + 7 * e + 11 * f + 13 * g[0] + 17 * h + 19 * i + 23 * k;
            if (n == 19_999) {
                System.out.println(a + " " + b + " " + c + " " + d + " " + e + " " + (int) f + " " + g[0] + " " + h
                        + " " + i + " " + j + " " + k + " " + (l == g) + " " + m);
            }
            return j ? sum : sum + m;
        }
    }

    static class Swapper extends Adder {
        @Override
        public synchronized double take(byte a, double b, String c, long d, float e, char f, int[] g, short h, double i,
                boolean j, long k, Object l, float m, int n) {
            return super.take(a, i, c, k, m, f, new int[] {g[0] + 1}, h, b, !j, d, l, e, n);
        }
    }

    static class Last implements Sink {
        @Override
        public double take(byte a, double b, String c, long d, float e, char f, int[] g, short h, double i, boolean j,
                long k, Object l, float m, int n) {
            return n + m + ((int[]) l)[0];
        }
    }

    // Recursion keeps these calls real however much is inlined, and the rotation moves every argument.
    static long ints(int depth, int a, long b, int c, long d, int e, long f, int g, long h, int i, long j, int k,
            long l, int m, long n, int o, long p) {
        if (depth == 0) {
            return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j + 11 * k + 12 * l
                    + 13 * m + 14 * n + 15 * o + 16 * p;
        }
        return ints(depth - 1, c, d, e, f, g, h, i, j, k, l, m, n, o, p, a, b) - p;
    }

    static double floats(int depth, float a, double b, float c, double d, float e, double f, float g, double h,
            float i, double j, float k, double l) {
        if (depth == 0) {
            return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j + 11 * k + 12 * l;
        }
        return floats(depth - 1, c, d, e, f, g, h, i, j, k, l, a, b) - k;
    }

    static int references(int depth, int[] a, int[] b, int[] c, int[] d, int[] e, int[] f, int[] g, int[] h, int[] i,
            int[] j, int[] k, int[] l, int[] m, int[] n) {
        if (depth == 0) {
            return a[0] + 2 * b[0] + 3 * c[0] + 4 * d[0] + 5 * e[0] + 6 * f[0] + 7 * g[0] + 8 * h[0] + 9 * i[0]
                    + 10 * j[0] + 11 * k[0] + 12 * l[0] + 13 * m[0] + 14 * n[0];
        }
        return references(depth - 1, b, c, d, e, f, g, h, i, j, k, l, m, n, new int[] {a[0] + 1}) + n[0] + m[0];
    }

    public static void main(String[] args) {
        Sink[] sinks = {new Adder(), new Swapper(), new Last()};
        long whole = 0;
        double real = 0;
        for (int i = 0; i < 20_000; i++) {
            int[] x = {i};
            int[] y = {-3 * i};
            int depth = i < 19_990 ? i & 3 : 30;
            real += sinks[i < 10_000 ? 0 : i % 3].take((byte) i, i / 8.0, "text", (long) i << 20, i / 2f, (char) -i, x,
                    (short) (i * 5), -i, (i & 1) == 0, -7L * i, x, 1.5f, i);
            whole = whole * 31 + ints(depth, i, 1L << 40, -3, 4, 5, -6L << 33, 7, 8, 9, 10, 11, 12, 13, 14, -i, i);
            real += floats(depth, i, 2.5, -3, 4, 5, 6, 7, 8, 9, 10, 0.125f, -i);
            whole += references(depth, x, y, y, x, x, x, y, x, y, y, y, x, y, x);
        }
        System.out.println(whole + " " + real);
    }
}
