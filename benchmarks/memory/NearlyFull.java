/** Keeps 600 MiB of small arrays alive, and replaces them all several times. */
public class NearlyFull {
    public static void main(String[] args) {
        long[][] rows = new long[(600 << 20) / 260][];
        long sum = 0;
        for (long step = 0; step < 6L * rows.length; step++) {
            int index = (int) (step * 7919 % rows.length);
            if (rows[index] != null) sum += rows[index][0];
            rows[index] = new long[30];
            rows[index][0] = step;
        }
        System.out.println(sum);
    }
}
