import hunch.Coroutine;
import hunch.Speculation.TailCalls;

/** What tail calls and coroutines cost. Takes {@code tail-calls}, {@code switches} or {@code suspended}. */
public class Costs {
    @TailCalls static boolean isEven(int n) { return n == 0 ? true : isOdd(n - 1); }
    @TailCalls static boolean isOdd(int n) { return n == 0 ? false : isEven(n - 1); }

    static final class Echo extends Coroutine {
        @Override protected Object run(Object value) {
            while (true) value = Coroutine.yield(value);
        }
    }

    static void timeTailCalls() {
        long start = System.nanoTime();
        boolean answer = isEven(1_000_000_000);
        System.out.printf("%.2f s for a billion (%b)%n", (System.nanoTime() - start) / 1e9, answer);
    }

    static void timeSwitches() {
        final int resumes = 10_000_000;
        Coroutine echo = new Echo();
        double least = Double.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < resumes; i++) echo.resume(null);
            least = Math.min(least, (System.nanoTime() - start) / (2.0 * resumes));
        }
        System.out.printf("%.1f ns for a switch%n", least);
    }

    static long usedBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    static Coroutine[] kept;

    static void weighSuspended() {
        kept = new Coroutine[1_000_000];
        long before = usedBytes();
        for (int i = 0; i < kept.length; i++) {
            kept[i] = new Echo();
            kept[i].resume(null);
        }
        System.out.printf("%d bytes for each%n", (usedBytes() - before) / kept.length);
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "tail-calls" -> timeTailCalls();
            case "switches" -> timeSwitches();
            case "suspended" -> weighSuspended();
            default -> throw new IllegalArgumentException("no such measure: " + args[0]);
        }
    }
}
