import java.util.ArrayList;
import java.util.List;

/** Interface dispatch: pricing orders by rules of four classes, with type tests against an interface. */
public class DispatchInterface extends Benchmark {
    interface Order {
        int quantity();

        int unitPrice();

        default int total() {
            return quantity() * unitPrice();
        }
    }

    interface Rule {
        boolean appliesTo(Order order);

        int discount(Order order);
    }

    interface Capped {
        int cap();
    }

    record Purchase(int quantity, int unitPrice) implements Order {}

    record Bulk(int minimum) implements Rule, Capped {
        @Override
        public boolean appliesTo(Order order) {
            return order.quantity() >= minimum;
        }

        @Override
        public int discount(Order order) {
            return order.total() / 10;
        }

        @Override
        public int cap() {
            return minimum * 50;
        }
    }

    record Voucher(int threshold, int amount) implements Rule {
        @Override
        public boolean appliesTo(Order order) {
            return order.total() > threshold;
        }

        @Override
        public int discount(Order order) {
            return amount;
        }
    }

    record OneFree(int every) implements Rule {
        @Override
        public boolean appliesTo(Order order) {
            return order.quantity() >= every;
        }

        @Override
        public int discount(Order order) {
            return order.quantity() / every * order.unitPrice();
        }
    }

    record Luxury(int cap) implements Rule, Capped {
        @Override
        public boolean appliesTo(Order order) {
            return order.unitPrice() > 800;
        }

        @Override
        public int discount(Order order) {
            return order.total() / 20;
        }
    }

    private final List<Order> orders = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();

    DispatchInterface() {
        super(8, 74_880_885);
        Rng rng = new Rng(4);
        for (int i = 0; i < 8_000; i++) {
            orders.add(new Purchase(1 + rng.nextInt(40), 1 + rng.nextInt(1000)));
        }
        for (int level = 1; level <= 3; level++) {
            rules.add(new Bulk(10 * level));
            rules.add(new Voucher(5_000 * level, 200 * level));
            rules.add(new OneFree(12 * level));
            rules.add(new Luxury(300 * level));
        }
    }

    private int bestDiscount(Order order) {
        int best = 0;
        for (Rule rule : rules) {
            if (rule.appliesTo(order)) {
                int discount = rule.discount(order);
                if (rule instanceof Capped capped) {
                    discount = Math.min(discount, capped.cap());
                }
                best = Math.max(best, discount);
            }
        }
        return best;
    }

    @Override
    long round() {
        long revenue = 0;
        for (Order order : orders) {
            revenue += order.total() - bestDiscount(order);
        }
        return revenue;
    }

    public static void main(String[] args) {
        new DispatchInterface().measure(args);
    }
}
