/** Built around FoldStableFields: the characters of a constant string are stable, so the power is known to be a square. */
public class StableFields {
    static final String FORMULA = "x^2";

    static long round() {
        long total = 0;
        for (int i = 0; i < 1000; i++) total = Long.rotateLeft(total, 1) + (long) Math.pow(i, FORMULA.charAt(2) - '0');
        return total;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
