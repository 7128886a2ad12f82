import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;

/** Collections: matches bids with offers in tree maps of queues. */
public class OrderBook extends Benchmark {
    static final class Order {
        final int price;
        int quantity;

        Order(int price, int quantity) {
            this.price = price;
            this.quantity = quantity;
        }
    }

    /** The waiting orders of one side, best price first. */
    static final class Side {
        private final TreeMap<Integer, Deque<Order>> levels;
        private final boolean buys;

        Side(boolean buys) {
            this.buys = buys;
            this.levels = buys ? new TreeMap<>(Collections.reverseOrder()) : new TreeMap<>();
        }

        void add(Order order) {
            Deque<Order> queue = levels.get(order.price);
            if (queue == null) {
                queue = new ArrayDeque<>();
                levels.put(order.price, queue);
            }
            queue.addLast(order);
        }

        /** Fills as much of an order from the other side as it can, and returns the value traded. */
        long match(Order incoming) {
            long value = 0;
            while (incoming.quantity > 0 && !levels.isEmpty()) {
                Map.Entry<Integer, Deque<Order>> best = levels.firstEntry();
                if (buys ? best.getKey() < incoming.price : best.getKey() > incoming.price) {
                    break;
                }
                Deque<Order> queue = best.getValue();
                Order waiting = queue.getFirst();
                int traded = Math.min(waiting.quantity, incoming.quantity);
                waiting.quantity -= traded;
                incoming.quantity -= traded;
                value += (long) traded * waiting.price;
                if (waiting.quantity == 0) {
                    queue.removeFirst();
                    if (queue.isEmpty()) {
                        levels.remove(best.getKey());
                    }
                }
            }
            return value;
        }
    }

    OrderBook() {
        super(15, 156_125_383);
    }

    @Override
    long round() {
        Rng rng = new Rng(11);
        Side bids = new Side(true);
        Side offers = new Side(false);
        long turnover = 0;
        for (int i = 0; i < 12_000; i++) {
            boolean buys = rng.nextInt(2) == 0;
            Order order = new Order((buys ? 900 : 950) + rng.nextInt(150), 1 + rng.nextInt(100));
            turnover += (buys ? offers : bids).match(order);
            if (order.quantity > 0) {
                (buys ? bids : offers).add(order);
            }
        }
        return turnover;
    }

    public static void main(String[] args) {
        new OrderBook().measure(args);
    }
}
