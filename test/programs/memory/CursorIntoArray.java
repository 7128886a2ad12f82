// A loop that walks an array while it allocates follows the array when it moves.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: CursorIntoArray::hot reaches tier 4
public class CursorIntoArray {
    static Object sink;

    static long hot(int i) {
        long[] values = new long[12];
        long sum = 0;
        for (int k = 0; k < values.length; k++) {
            values[k] = i + k;
            sink = new int[1];
            sum += values[k] + values[k / 2];
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 700; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
