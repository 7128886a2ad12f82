// An initializer that runs in the middle of a method changes a field that the method has already loaded.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS(tier4, sweep): -XX:-PruneBranches
// EXPECT: InitChangesFields::hot reaches tier 4
public class InitChangesFields {
    static int shared = 1;
    static final int[] CELLS = {1};

    static class Meddler {
        static int zero;
        static {
            shared = 50;
            CELLS[0] = 60;
        }
    }

    static int hot(int i) {
        int before = shared + CELLS[0];
        int middle = i >= 3000 ? Meddler.zero : 0;
        return before * 1000 + middle + shared + CELLS[0];
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
