import java.util.ArrayList;
import java.util.List;

/** Objects and boxes that are nearly always thrown away, but now and then kept. */
public class RareEscapes extends Benchmark {
    record Point(double x, double y) {
        Point plus(Point other) {
            return new Point(x + other.x, y + other.y);
        }
    }

    record Reading(int time, Point place) {}

    private final List<Long> amounts = new ArrayList<>();

    RareEscapes() {
        super(60, 35_106_497_348L);
        Rng rng = new Rng(25);
        for (int i = 0; i < 20_000; i++) {
            amounts.add((long) rng.nextInt(1_000_000));
        }
    }

    private static long track(List<Reading> samples) {
        Point position = new Point(0, 0);
        long total = 0;
        for (int time = 0; time < 100_000; time++) {
            Reading reading = new Reading(time, new Point(time % 7, time % 3));
            if (time % 1000 == 0) {
                samples.add(reading);
            }
            total += reading.time();
            position = position.plus(reading.place());
        }
        return total + (long) (position.x() + position.y());
    }

    @Override
    long round() {
        List<Reading> samples = new ArrayList<>();
        Long sum = 0L;
        for (Long amount : amounts) {
            sum += amount * 3;
        }
        return sum + track(samples) + samples.size();
    }

    public static void main(String[] args) {
        new RareEscapes().measure(args);
    }
}
