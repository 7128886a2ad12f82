// An array store that is refused leaves the element alone, and comes after the bounds check.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: StoreCheck::hot traps for array_check
public class StoreCheck {
    static final Object[] STRINGS = new String[4];
    static final Object[] VALUES = {"text", null, new int[0]};

    static int hot(int i) {
        STRINGS[i % (4 + i / 3500)] = VALUES[i % (2 + i / 3000)];
        return STRINGS[0] == null ? 0 : 1;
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
