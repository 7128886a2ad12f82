// The bare platform's boxes compare, hash and print as the JDK's do.
// PLATFORM: bare
public class BareBoxes {
    static Object[] boxes() {
        return new Object[] {
            0, 1000, -1, Integer.MIN_VALUE, 0L, 1000L, -1L, 0x1234_5678_9abc_def0L,
            0.0, -0.0, 1000.0, 2.5, Double.NaN, Double.longBitsToDouble(0xfff8_0000_0000_0001L), "1000",
        };
    }

    static int compare(int i) {
        Object small = i, large = (long) i << 20, real = i * 0.5;
        return (small.equals(i & ~1) ? small.hashCode() : large.hashCode()) + (real.equals(8.0) ? 1 : real.hashCode());
    }

    public static void main(String[] args) {
        for (Object box : boxes()) {
            StringBuilder equal = new StringBuilder();
            for (Object other : boxes()) {
                equal.append(box.equals(other) ? '=' : '.');
            }
            System.out.println(equal + " " + box.equals(null) + " " + box.hashCode() + " " + box.toString());
        }
        int sum = 0;
        for (int i = 0; i < 20_000; i++) {
            sum = sum * 31 + compare(i);
        }
        System.out.println(sum);
    }
}
