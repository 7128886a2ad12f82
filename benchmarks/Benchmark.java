/**
 * The harness. A benchmark defines a round of work whose result is known; an iteration repeats the round often
 * enough to be timed, and checks it every time.
 *
 * <p>Usage: {@code NAME [MIN-ITERATIONS [MIN-MILLISECONDS [ROUNDS]]]}. It prints the result of a round, then the
 * nanoseconds that each iteration took. A wrong result is an exception, and nothing is printed.
 */
abstract class Benchmark {
    private final int defaultRounds;
    private final long expected;

    /** {@code defaultRounds} should make an iteration last 20 to 50 ms in compiled code. */
    Benchmark(int defaultRounds, long expected) {
        this.defaultRounds = defaultRounds;
        this.expected = expected;
    }

    /** Does a few milliseconds of work, and returns a summary that is the same every time. */
    abstract long round();

    final void measure(String[] args) {
        int minIterations = args.length > 0 ? Integer.parseInt(args[0]) : 20;
        long minNanos = args.length > 1 ? Long.parseLong(args[1]) * 1_000_000 : 0;
        int rounds = args.length > 2 ? Integer.parseInt(args[2]) : defaultRounds;
        check(minIterations > 0 && rounds > 0, "iterations and rounds must be positive");

        // Printing waits until the end, so that it adds nothing to the profiles or the compile queue.
        StringBuilder report = new StringBuilder();
        long total = 0;
        for (int i = 0; i < minIterations || total < minNanos; i++) {
            long nanos = timeIteration(rounds);
            total += nanos;
            report.append("iteration_ns ").append(nanos).append('\n');
        }
        System.out.println("result " + expected);
        System.out.print(report);
    }

    private long timeIteration(int rounds) {
        long start = System.nanoTime();
        for (int i = 0; i < rounds; i++) {
            long result = round();
            if (result != expected) {
                throw new AssertionError("wrong result: expected " + expected + ", got " + result);
            }
        }
        return System.nanoTime() - start;
    }

    static void check(boolean condition, String message) {
        if (!condition) {
            throw new AssertionError(message);
        }
    }
}
