// An exception passes through many frames of mixed tiers, and only those with a handler act on it.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: DeepUnwinding::plain inlines DeepUnwinding::guarded
public class DeepUnwinding {
    static final RuntimeException FAILURE = new IllegalStateException();

    static int plain(int depth, boolean fails) {
        if (depth > 0) return (depth % 5 == 0 ? guarded(depth - 1, fails) : plain(depth - 1, fails)) + 1;
        if (fails) throw FAILURE;
        return 0;
    }

    static int guarded(int depth, boolean fails) {
        try {
            return plain(depth, fails);
        } finally {
            Trace.add(depth);
        }
    }

    static int hot(int i) {
        return plain(i % 40, i > 500 && i % 3 == 0);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 900; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
