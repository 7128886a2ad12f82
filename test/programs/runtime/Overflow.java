// StackOverflowError can be caught in every tier: finally blocks run, locks are released, and a trap taken at the very
// end of the stack either fits or becomes the error too.
// OPTIONS: -Xss512k
// STATS(tier4): compilations.total >= 3
public class Overflow {
    static final Object LOCK = new Object();
    static int entered;
    static int left;

    static int plain(int n) {
        return n == 0 ? 0 : plain(n - 1) + 1;
    }

    static long wide(int n, long a, long b, double c, double d, Object e) {
        return n == 0 ? a : wide(n - 1, b, a + 1, d, c * 0.5, e) + a + b + (long) (c + d);
    }

    static void locked(int n) {
        synchronized (LOCK) {
            entered++;
            try {
                if (n != 0) {
                    locked(n - 1);
                }
            } finally {
                left++;
            }
        }
    }

    static int third(int[] pair, boolean rare) {
        return rare ? pair[0] - pair[1] : pair[0] + pair[1];
    }

    static int second(int x, boolean rare) {
        int[] pair = {x, 2};
        synchronized (pair) {
            return third(pair, rare) + 1;
        }
    }

    static int first(int x, boolean rare) {
        return second(x, rare) * 2;
    }

    // Tries the call at each depth, from the deepest up, until there is room for it.
    static int atTheEdge() {
        try {
            return atTheEdge();
        } catch (StackOverflowError e) {
            return first(10, true);
        }
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 12_000; i++) {
            sum += plain(i & 3) + wide(i & 3, i, 2, 3, 4, LOCK) + first(i, false);
            locked(i & 1);
        }
        System.out.println(sum);
        for (int pass = 0; pass < 9; pass++) {
            try {
                switch (pass % 3) {
                    case 0 -> plain(-1);
                    case 1 -> wide(-1, 1, 2, 3, 4, LOCK);
                    default -> locked(-1);
                }
                System.out.println("returned");
            } catch (StackOverflowError e) {
                System.out.println(e + " in " + e.getStackTrace()[5].getMethodName() + " " + (entered == left) + " "
                        + Thread.holdsLock(LOCK));
            }
        }
        System.out.println(atTheEdge() + " " + atTheEdge() + " " + plain(1000));
    }
}
