/** Built around PruneBranches: the radix is a constant only while the branch that changes it is left out. */
public class Pruning {
    static final int[] readings = new java.util.Random(1).ints(1000, 0, 1_000_000).toArray();

    static long round() {
        long digits = 0;
        int radix = 10;
        for (int reading : readings) {
            if (reading < 0) radix = -reading;
            digits += reading % radix + reading / radix % radix + reading / radix / radix % radix;
        }
        return digits;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
