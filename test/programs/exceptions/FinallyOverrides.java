// A finally block that returns, breaks or continues replaces the exception or the result under way.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: FinallyOverrides::hot reaches tier 4
public class FinallyOverrides {
    @SuppressWarnings("finally")
    static int hot(int i) {
        int total = 0;
        for (int k = 0; k < 3; k++) {
            try {
                total += 60 / (i < 2000 ? 3 : (i + k) % 5);
                if (i % 7 == k) return -total;
            } finally {
                if (i % 3 == 0) continue;
                if (i > 2500 && i % 3 == 1) return total + 1000;
            }
        }
        return total;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3000; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
