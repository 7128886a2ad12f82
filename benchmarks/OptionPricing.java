/** Transcendental functions: prices options along random paths, with exp, log, pow, sin and cos. */
public class OptionPricing extends Benchmark {
    private double volatility = 0.2;

    OptionPricing() {
        super(40, 42116L);
    }

    @Override
    long round() {
        Rng rng = new Rng(3);
        double total = 0;
        for (int path = 0; path < 400; path++) {
            double price = 100;
            for (int step = 0; step < 25; step++) {
                double radius = Math.sqrt(-2 * Math.log(1 - rng.nextDouble()));
                double angle = 2 * Math.PI * rng.nextDouble();
                price *= Math.exp(volatility * 0.1 * radius * Math.cos(angle));
                price *= Math.exp(volatility * 0.1 * radius * Math.sin(angle));
                total += Math.max(price - 100, 0) * Math.pow(1.002, -step);
            }
        }
        // The last bits of these functions may differ between VMs.
        return Math.round(total);
    }

    public static void main(String[] args) {
        new OptionPricing().measure(args);
    }
}
