// A counter that overflows wraps, and the loop ends when the program says so.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: CounterWraps::hot reaches tier 4
public class CounterWraps {
    static int hot(int i) {
        int start = i < 2000 ? 0 : Integer.MAX_VALUE - i % 9;
        int turns = 0;
        for (int k = start; k <= start + 3 || k > Integer.MAX_VALUE - 4; k += 2) {
            if (++turns > 8) break;
            Trace.add(k);
        }
        return turns;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2600; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
