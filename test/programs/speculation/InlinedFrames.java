// A trap three calls deep rebuilds every frame, with values of every kind in its locals and on its operand stack.
// STATS(tier4): deoptimizations.frames_rebuilt > deoptimizations.total
// OPTIONS(collect): -XX:FailGuardsEvery=101
public class InlinedFrames {
    static long inner(int i, long wide, float single, Object reference, boolean rare) {
        double half = wide / 2.0;
        byte narrow = (byte) (i * 7);
        if (rare) {
            System.out.println("inner " + i + " " + wide + " " + single + " " + reference + " " + half + " " + narrow);
        }
        return (long) half + narrow;
    }

    static double middle(int i, double scale, String name, int rareAt) {
        char letter = (char) ('a' + i % 26);
        long wide = (long) i << 33 | 5;
        double result = scale * i + (wide - (i + inner(i, wide, i / 4f, name, i == rareAt))) + letter;
        if (i == rareAt) {
            System.out.println("middle " + letter + " " + wide + " " + scale + " " + name + " " + result);
        }
        return result;
    }

    static long combine(long a, float b, int[] c, double d, double e) {
        return a + (long) b + c[0] + (long) d + (long) e;
    }

    static long outer(int i, int rareAt) {
        short small = (short) (i * 1001);
        return combine(-1L - i, i * 0.5f, new int[] {small}, -0.25 * i, middle(i, 1.5, "name", rareAt)) + small;
    }

    static int countDown(int n, int rareAt) {
        if (n == rareAt) {
            return 1_000_000;
        }
        return n == 0 ? 0 : n * 3 + countDown(n - 1, rareAt) - n;
    }

    // The two tests can be merged into one guard, which must resume before the first store.
    static int neighbours(int[] array, int i) {
        array[i] = i + 1;
        array[i + 1] = i + 2;
        array[i + 2] = i + 3;
        return array[i] + array[i + 2];
    }

    public static void main(String[] args) {
        long hash = 0;
        int[] array = new int[8];
        for (int i = 0; i < 20_000; i++) {
            hash = hash * 31 + outer(i, 19_000) + countDown(i & 3, -1) + neighbours(array, i & 3);
        }
        System.out.println(hash);
        System.out.println(countDown(9, 2));
        for (int i = 6; i <= 8; i++) {
            try {
                neighbours(array, i);
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(e.getMessage() + ": " + array[6] + " " + array[7]);
            }
        }
    }
}
