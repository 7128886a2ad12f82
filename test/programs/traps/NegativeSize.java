// A negative array size fails after the effects of the size expression, for each kind of array.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: NegativeSize::hot traps for range_check
public class NegativeSize {
    static int hot(int i) {
        int size = 3 - i / 3000 * (i % 7);
        int total = new long[Trace.note(size + 2)].length;
        total += new String[Trace.note(size + 1)].length;
        return total + new byte[2][Trace.note(size)][1].length;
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
