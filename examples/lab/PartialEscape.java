/** Built around PartialEscapeAnalysis: one order in 256 escapes. */
public class PartialEscape {
    record Order(long price, long amount, long fee, long tax) {}

    static Order audited;

    static long round() {
        long total = 0;
        for (int i = 0; i < 1000; i++) {
            Order order = new Order(i, i + 1, i + 2, total);
            total += order.price() ^ order.amount();
            if ((i & 255) == 0) audited = order;
        }
        return total;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
