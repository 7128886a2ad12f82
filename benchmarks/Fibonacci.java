/** Recursion: nothing but calls. */
public class Fibonacci extends Benchmark {
    private int n = 29;

    Fibonacci() {
        super(12, 514_229);
    }

    private static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    @Override
    long round() {
        return fibonacci(n);
    }

    public static void main(String[] args) {
        new Fibonacci().measure(args);
    }
}
