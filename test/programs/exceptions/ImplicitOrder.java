// Where one instruction could throw two exceptions, it throws the one that the specification puts first.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ImplicitOrder::hot reaches tier 4
public class ImplicitOrder {
    static final Object[][] ARRAYS = {new String[2], null, new Object[0]};
    static final Object[] VALUES = {"fits", new int[0]};

    static int hot(int i) {
        int pick = i < 2000 ? 0 : i;
        ARRAYS[pick % 3][pick % 5 - pick % 2] = VALUES[pick / 7 % 2];
        return 1;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2800; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
