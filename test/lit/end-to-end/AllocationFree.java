// A hot loop that passes temporary objects through a monomorphic interface call allocates nothing once compiled.
// Two million pairs of them are at least 48 MB.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xbatch -XX:+VerifyIR -XX:StatsFile=%t/on.json -cp %t AllocationFree | FileCheck %s
// RUN: %check-stats %t/on.json 'heap.bytes_allocated < 8_000_000'
// RUN: %hunch run -Xbatch -XX:-DoEscapeAnalysis -XX:StatsFile=%t/off.json -cp %t AllocationFree | FileCheck %s
// RUN: %check-stats %t/off.json 'heap.bytes_allocated > 48_000_000'
// CHECK: 1000000000
public class AllocationFree {
    record Point(int x, int y) {}

    interface Move {
        Point apply(Point point);
    }

    static class Right implements Move {
        @Override
        public Point apply(Point point) {
            return new Point(point.x() + 1, point.y());
        }
    }

    static class Up implements Move {
        @Override
        public Point apply(Point point) {
            return new Point(point.x(), point.y() + 1);
        }
    }

    static long walk(Move move) {
        long sum = 0;
        for (int i = 0; i < 1000; i++) {
            Point moved = move.apply(new Point(i, i & 1));
            sum += moved.x() - moved.y();
        }
        return sum;
    }

    public static void main(String[] args) {
        Move[] moves = {new Right(), new Up()};
        long sum = 0;
        for (int i = 0; i < 2000; i++) {
            sum += walk(moves[0]);
        }
        System.out.println(sum);
    }
}
