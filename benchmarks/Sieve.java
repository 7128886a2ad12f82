/** Numeric loops with strides: counts the primes below half a million. */
public class Sieve extends Benchmark {
    private int limit = 500_000;

    Sieve() {
        super(15, 41_538);
    }

    @Override
    long round() {
        boolean[] composite = new boolean[limit];
        for (int n = 2; n * n < limit; n++) {
            if (!composite[n]) {
                for (int multiple = n * n; multiple < limit; multiple += n) {
                    composite[multiple] = true;
                }
            }
        }
        int primes = 0;
        for (int n = 2; n < limit; n++) {
            if (!composite[n]) {
                primes++;
            }
        }
        return primes;
    }

    public static void main(String[] args) {
        new Sieve().measure(args);
    }
}
