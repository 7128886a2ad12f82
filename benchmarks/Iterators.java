import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Short-lived objects: iterators, boxes and pairs that exist only to carry a value through a loop. */
public class Iterators extends Benchmark {
    record Pair<A, B>(A first, B second) {}

    record Range(int from, int to) implements Iterable<Integer> {
        @Override
        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                private int next = from;

                @Override
                public boolean hasNext() {
                    return next < to;
                }

                @Override
                public Integer next() {
                    return next++;
                }
            };
        }
    }

    record Zip<A, B>(Iterable<A> left, Iterable<B> right) implements Iterable<Pair<A, B>> {
        @Override
        public Iterator<Pair<A, B>> iterator() {
            Iterator<A> firsts = left.iterator();
            Iterator<B> seconds = right.iterator();
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return firsts.hasNext() && seconds.hasNext();
                }

                @Override
                public Pair<A, B> next() {
                    return new Pair<>(firsts.next(), seconds.next());
                }
            };
        }
    }

    private final List<List<Integer>> rows = new ArrayList<>();

    Iterators() {
        super(12, 147_968_641_820L);
        Rng rng = new Rng(6);
        for (int i = 0; i < 500; i++) {
            List<Integer> row = new ArrayList<>();
            for (int length = 8 + rng.nextInt(32); length > 0; length--) {
                row.add(rng.nextInt(10_000));
            }
            rows.add(row);
        }
    }

    private static long weightedSum(List<Integer> row, int firstWeight) {
        long sum = 0;
        for (Pair<Integer, Integer> term : new Zip<>(new Range(firstWeight, firstWeight + 32), row)) {
            sum += (long) term.first() * term.second();
        }
        return sum;
    }

    @Override
    long round() {
        long total = 0;
        for (int weight : new Range(110, 130)) {
            for (List<Integer> row : rows) {
                total += weightedSum(row, weight);
            }
        }
        return total;
    }

    public static void main(String[] args) {
        new Iterators().measure(args);
    }
}
