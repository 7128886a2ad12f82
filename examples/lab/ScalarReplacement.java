/** Built around DoEscapeAnalysis: each step makes vectors that never leave the loop. */
public class ScalarReplacement {
    record Vector(long x, long y) {
        Vector plus(Vector other) {
            return new Vector(x + other.x, y + other.y);
        }

        Vector turned() {
            return new Vector(y ^ x >> 3, x);
        }
    }

    static long round() {
        long total = 0;
        for (int i = 0; i < 1000; i++) total ^= new Vector(i, total).turned().plus(new Vector(3, i)).turned().x();
        return total;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
