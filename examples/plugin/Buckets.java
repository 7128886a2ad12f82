/** The divisor is a variable, but changes only once. */
public class Buckets {
    static int bucket(int key, int buckets) {
        return key % buckets;
    }

    static long sum(int buckets) {
        long total = 0;
        for (int key = 0; key < 1000; key++) total += bucket(key * 31, buckets);
        return total;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int round = 0; round < 2000; round++) total += sum(round < 1500 ? 10 : 12);
        System.out.println(total);
    }
}
