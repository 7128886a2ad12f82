/** Built around FoldStableFields: the characters of a constant string are stable, so the divisors are constants. */
public class StableFields {
    static final String DIVISORS = "739";

    static long round() {
        long total = 0;
        for (int i = 0; i < 1000; i++)
            total = Long.rotateLeft(total, 1) + i / DIVISORS.charAt(0) + i / DIVISORS.charAt(1) + i / DIVISORS.charAt(2);
        return total;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
