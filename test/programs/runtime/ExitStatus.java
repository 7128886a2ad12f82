// System.exit from compiled code, under a lock and a finally block, ends the process at once with its status.
// EXIT: 42
// STATS(tier4): compilations.total >= 1
public class ExitStatus {
    static long sum;

    static synchronized void step(int i) {
        try {
            sum += i;
            if (i == 30_000) {
                System.out.print("exiting at " + sum);
                System.out.flush();
                System.exit(42);
            }
        } finally {
            if (i >= 30_000) {
                System.out.println("the finally block ran");
            }
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 40_000; i++) {
            step(i);
        }
    }
}
