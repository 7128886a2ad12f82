import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/** A long-lived graph: Dijkstra's algorithm over a road grid, storing young routes into old nodes. */
public class ShortestPaths extends Benchmark {
    static final class Town {
        final List<Road> roads = new ArrayList<>();
        Route best;
    }

    record Road(Town to, int length) {}

    record Route(Town end, int length, Route previous) implements Comparable<Route> {
        @Override
        public int compareTo(Route other) {
            return Integer.compare(length, other.length);
        }
    }

    private static final int SIDE = 110;
    private final List<Town> towns = new ArrayList<>();

    ShortestPaths() {
        super(6, 36_140_806);
        Rng rng = new Rng(8);
        for (int i = 0; i < SIDE * SIDE; i++) {
            Town town = new Town();
            towns.add(town);
            if (i % SIDE > 0) {
                connect(town, towns.get(i - 1), 1 + rng.nextInt(99));
            }
            if (i >= SIDE) {
                connect(town, towns.get(i - SIDE), 1 + rng.nextInt(99));
            }
        }
    }

    private static void connect(Town a, Town b, int length) {
        a.roads.add(new Road(b, length));
        b.roads.add(new Road(a, length));
    }

    private static void extend(Route route, PriorityQueue<Route> frontier) {
        for (Road road : route.end().roads) {
            Town next = road.to();
            int length = route.length() + road.length();
            if (next.best == null || length < next.best.length()) {
                next.best = new Route(next, length, route);
                frontier.add(next.best);
            }
        }
    }

    @Override
    long round() {
        for (Town town : towns) {
            town.best = null;
        }
        Town start = towns.get(0);
        start.best = new Route(start, 0, null);
        PriorityQueue<Route> frontier = new PriorityQueue<>();
        frontier.add(start.best);
        while (!frontier.isEmpty()) {
            Route route = frontier.poll();
            if (route == route.end().best) {
                extend(route, frontier);
            }
        }
        long total = 0;
        for (Town town : towns) {
            total += town.best.length();
        }
        return total;
    }

    public static void main(String[] args) {
        new ShortestPaths().measure(args);
    }
}
