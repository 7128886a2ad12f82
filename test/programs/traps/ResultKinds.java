// A caller that deoptimizes while it waits takes a result of each kind.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS(tier4, sweep, collect, fail-guards): -XX:-Inline
// EXPECT: ResultKinds::hot reaches tier 4
public class ResultKinds {
    static byte asByte(int i) {
        return (byte) i;
    }

    static long asLong(int i) {
        return (long) i << 33;
    }

    static float asFloat(int i) {
        return i / -3f;
    }

    static double asDouble(int i) {
        return i / 7.0;
    }

    static int[] asArray(int i) {
        return new int[] {i};
    }

    static double hot(int i) {
        return asByte(i) + (asLong(i) + (asFloat(i) + (asDouble(i) + asArray(i)[0])));
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
