// A loop whose only exit is an exception leaves its counter and sum for the handler.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: LoopEndsByException::hot reaches tier 4
public class LoopEndsByException {
    static long hot(int i) {
        int[] values = new int[i % 5];
        int k = 0;
        long sum = 0;
        try {
            while (true) {
                values[k] = k + i;
                sum += values[k++];
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            return sum * 8 + k;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
