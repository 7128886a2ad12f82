import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stream pipelines of several shapes, which all run through the same library code. */
public class Streams extends Benchmark {
    record Sale(int shop, String product, int quantity, long cents) {}

    private final List<Sale> sales = new ArrayList<>();

    Streams() {
        super(40, 1_777_876_839_837L);
        Rng rng = new Rng(21);
        for (int i = 0; i < 20_000; i++) {
            sales.add(new Sale(rng.nextInt(40), "item" + rng.nextInt(200), 1 + rng.nextInt(9), rng.nextInt(5000)));
        }
    }

    @Override
    long round() {
        long revenue = sales.stream().filter(s -> s.quantity() > 2).mapToLong(s -> s.cents() * s.quantity()).sum();
        long longNames = sales.stream().map(Sale::product).filter(name -> name.length() > 6).count();
        int dearest = sales.stream().filter(s -> s.shop() % 2 == 0).map(s -> (int) s.cents()).reduce(0, Math::max);
        Map<Integer, Long> byShop = sales.stream().collect(Collectors.groupingBy(Sale::shop, Collectors.counting()));
        long squares = IntStream.range(0, 20_000).filter(i -> i % 3 != 0).mapToLong(i -> (long) i * i).sum();
        List<String> bulk = sales.stream().filter(s -> s.quantity() == 9).map(Sale::product).toList();
        return revenue + longNames + dearest + byShop.get(7) + squares + bulk.size();
    }

    public static void main(String[] args) {
        new Streams().measure(args);
    }
}
