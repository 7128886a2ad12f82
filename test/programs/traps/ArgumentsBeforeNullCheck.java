// A call on null evaluates all its arguments before it throws.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ArgumentsBeforeNullCheck::hot traps once for null_check
public class ArgumentsBeforeNullCheck {
    static final ArgumentsBeforeNullCheck[] RECEIVERS = {new ArgumentsBeforeNullCheck(), null};

    int combine(int a, long b, int c) {
        return (int) (a * b - c);
    }

    static int hot(int i) {
        return RECEIVERS[i / 3000 & i].combine(Trace.note(i), Trace.note(i + 1), Trace.note(i + 2));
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
