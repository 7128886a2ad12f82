// A loop that replaces the array that it walks checks each index against the present one.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ArrayChangesInLoop::hot reaches tier 4
public class ArrayChangesInLoop {
    static int[] current;
    static final int[] LONG = {1, 2, 3, 4}, SHORT = {9, 8};

    static int hot(int i) {
        current = LONG;
        int sum = 0;
        for (int k = 0; k < 4; k++) {
            sum += Trace.note(current[k]);
            if (k == i % 4) current = i < 2000 ? LONG : SHORT;
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2600; i++) {
            try {
                Trace.add(hot(i));
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("hot");
    }
}
