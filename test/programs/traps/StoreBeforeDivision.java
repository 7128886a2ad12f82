// A store that comes before a failing division happens once, and the one after it does not.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: StoreBeforeDivision::hot traps once for div0_check
public class StoreBeforeDivision {
    static int before, after;

    static int hot(int i) {
        before++;
        int quotient = 1000 / (1 - i / 3000 * (i % 3));
        after++;
        return quotient + before * 31 + after;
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
