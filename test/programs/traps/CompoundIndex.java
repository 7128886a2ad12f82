// The index of a compound assignment is evaluated once, though the trap comes between its load and its store.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: CompoundIndex::hot traps once for range_check
public class CompoundIndex {
    static final int[] COUNTS = new int[8];
    static int cursor;

    static int hot(int i) {
        cursor = i % (4 + i / 3000 * 7);
        COUNTS[cursor++] += COUNTS[cursor++] + Trace.note(i);
        return COUNTS[1] + cursor;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
