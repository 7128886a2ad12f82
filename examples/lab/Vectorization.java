/** Built around UseSuperWord: every element is treated alike. */
public class Vectorization {
    static final int[] left = new java.util.Random(1).ints(2000).toArray();
    static final int[] right = new java.util.Random(2).ints(2000).toArray();

    static long round() {
        int sum = 0;
        for (int i = 0; i < left.length; i++) sum += left[i] * right[i] >> 4;
        return sum;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
