/** Built around UseLoopPredicate: the range checks outweigh the work, which cannot be vectorized. */
public class Predication {
    static final int[][] rows = new int[8][1016];

    static long combine(int[] a, int[] b, int[] c, int[] d, int from, int to) {
        int state = 1;
        for (int i = from; i < to; i++) {
            int mixed = a[i] + b[i + 1] + c[i + 2] + d[i + 3] + a[i + 4] + b[i + 5] + c[i + 6] + d[i + 7];
            state = Integer.rotateLeft(state, 1) + mixed;
        }
        return state;
    }

    static int start = 3;

    static long round() {
        start ^= 1;
        return combine(rows[start], rows[start + 1], rows[start + 2], rows[start + 3], start, start + 1000);
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
