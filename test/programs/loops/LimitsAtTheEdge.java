// Loops lose their polls on the bet that the counter does not wrap around, and then meet limits at which it does.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: LimitsAtTheEdge::upTo bets on loop_predicate
// EXPECT: LimitsAtTheEdge::downTo bets on loop_predicate
// EXPECT: LimitsAtTheEdge::find bets on pruned_branch
public class LimitsAtTheEdge {
    static long upTo(int first, int last) {
        long sum = 0;
        int steps = 0;
        for (int i = first; i <= last; i += 3) {
            sum += i;
            if (++steps == 20_000) break;
        }
        return sum;
    }

    static long downTo(long first, long last) {
        long sum = 0;
        int steps = 0;
        for (long i = first; i >= last; i--) {
            sum = sum * 3 + i;
            if (++steps == 20_000) break;
        }
        return sum;
    }

    static long below(long first, long end) {
        long sum = 0;
        for (long i = first; i < end; i++) sum += i >> 3;
        return sum;
    }

    static int find(int[] values, int wanted) {
        for (int i = 0; i < values.length; i++)
            if (values[i] == wanted) return i;
        return -1;
    }

    public static void main(String[] args) {
        int[] values = {4, 8, 15, 16, 23, 42};
        for (int i = 0; i < 600; i++)
            Trace.add(upTo(i, i + 20) + downTo(i, i - 9) + below(i, i + 9) + find(values, values[i % 6]));
        for (int gap = 5; gap >= 0; gap--) {
            Trace.add(upTo(Integer.MAX_VALUE - 30_000, Integer.MAX_VALUE - gap));
            Trace.add(downTo(Long.MIN_VALUE + 9000, Long.MIN_VALUE + gap));
            Trace.add(below(Long.MAX_VALUE - 9000, Long.MAX_VALUE - gap) + below(Long.MAX_VALUE - gap, Long.MIN_VALUE));
            Trace.add(find(values, gap));
        }
        Trace.print("all");
    }
}
