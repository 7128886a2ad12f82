// Several activations of one method wait in a loop while the innermost is compiled, and each then goes on.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// STATS(tier4): compilations.osr >= 1
public class EntryInRecursion {
    static long hot(int depth) {
        long sum = depth;
        for (int i = 0; i < 6000; i++) sum += i == 100 && depth > 0 ? hot(depth - 1) : i ^ depth;
        return sum;
    }

    public static void main(String[] args) {
        Trace.add(hot(4));
        Trace.print("activations");
    }
}
