// A loop whose limit is past the array's end is fine if it leaves before it gets there.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: EarlyExit::hot traps for predicate
public class EarlyExit {
    static int hot(int[] values, int limit, int wanted) {
        for (int k = 0; k < limit; k++)
            if (values[k] == wanted) return k;
        return -1;
    }

    public static void main(String[] args) {
        int[] values = {5, 6, 7, 8};
        for (int i = 0; i < 3000; i++)
            Trace.add(i < 2000 ? hot(values, 4, 5 + i % 5) : hot(values, Integer.MAX_VALUE, 5 + i % 4));
        Trace.print("found");
    }
}
