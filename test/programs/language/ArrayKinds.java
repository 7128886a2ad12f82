// Arrays of every kind and rank: zeroing, narrowing, cloning, and sizes that are empty, large or negative.
// STATS(tier4): deoptimizations.total >= 1
public class ArrayKinds {
    static long primitives(int length, int seed) {
        boolean[] z = new boolean[length];
        byte[] b = new byte[length];
        char[] c = new char[length];
        short[] s = new short[length];
        int[] i = new int[length];
        long[] j = new long[length];
        float[] f = new float[length];
        double[] d = new double[length];
        for (int k = 0; k < length; k += 2) {
            int value = seed * 40_503 + k;
            z[k] = value % 3 == 0;
            b[k] += value;
            c[k] += value;
            s[k] += value;
            i[k] += value;
            j[k] += (long) value << 24;
            f[k] += value;
            d[k] += value / 4.0;
        }
        byte[] bytes = b.clone();
        long[] longs = j.clone();
        long hash = bytes == b ? 1 : 0;
        for (int k = 0; k < length; k++) {
            hash = hash * 31 + (z[k] ? 1 : 0) + bytes[k] + c[k] + s[k] + i[k] + longs[k] + (long) f[k] + (long) d[k];
        }
        return hash;
    }

    static int ranks(int a, int b, int c) {
        long[][][] full = new long[a][b][c];
        String[][][] partial = new String[a][b][];
        int hash = full.length;
        if (a > 1 && b > 0) {
            long[][][] copy = full.clone();
            hash += (full[0] != full[1] ? 10 : 0) + (copy[1] == full[1] ? 100 : 0) + (partial[1][0] == null ? 1000 : 0);
            hash += 10_000 * full[a - 1][b - 1].length;
        }
        return hash;
    }

    static class Sheep implements Cloneable {
        long age = 1L << 40;
        int[] wool = {1};

        Sheep copy() throws CloneNotSupportedException {
            return (Sheep) clone();
        }
    }

    static class Goat {
        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static int cloned(Sheep sheep) throws CloneNotSupportedException {
        Sheep twin = sheep.copy();
        twin.age++;
        return (int) (twin.age - sheep.age) + (twin.wool == sheep.wool ? 2 : 0)
                + (twin.getClass() == sheep.getClass() ? 4 : 0);
    }

    public static void main(String[] args) throws CloneNotSupportedException {
        long hash = 0;
        Sheep sheep = new Sheep();
        for (int i = 0; i < 6000; i++) {
            hash = hash * 31 + primitives(1 + i % 9, i) + ranks(2, 1, i & 3) + cloned(sheep);
        }
        System.out.println(hash + " " + cloned(new Sheep() {}));
        for (int length : new int[] {0, 63, 64, 65, 30_000, -1, Integer.MIN_VALUE}) {
            try {
                System.out.println(length + ": " + primitives(length, 5));
            } catch (NegativeArraySizeException e) {
                System.out.println(e);
            }
        }
        for (int[] shape : new int[][] {{0, 0, 0}, {3, 0, 5}, {3, 4, 5}, {-1, 1, 1}, {0, -2, 1}, {2, 0, -3}}) {
            try {
                System.out.println(ranks(shape[0], shape[1], shape[2]));
            } catch (NegativeArraySizeException e) {
                System.out.println(e);
            }
        }
        Object[] strings = new String[] {"a"};
        System.out.println(strings.clone().getClass().getName() + " " + new int[0][].getClass().getName());
        try {
            new Goat().copy();
        } catch (CloneNotSupportedException e) {
            System.out.println(e);
        }
    }
}
