// Throwing null throws a NullPointerException in its place, which the same handlers see.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ThrowNull::hot traps for null_check
public class ThrowNull {
    static final RuntimeException[] THROWN = {new IllegalStateException(), null};

    static int hot(int i) {
        try {
            throw THROWN[i / 3000 & i];
        } catch (IllegalStateException e) {
            return 1;
        } catch (NullPointerException e) {
            return 2;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
