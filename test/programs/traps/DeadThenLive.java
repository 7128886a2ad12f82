// A local that only the pruned path reads is still alive for the trap.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: DeadThenLive::hot traps once for unstable_if
public class DeadThenLive {
    static long hot(int i) {
        long onlyRare = i * 0x9E3779B97F4A7C15L;
        float alsoRare = i / 3f;
        String text = (i & 1) == 0 ? "even" : "odd!!";
        if (i >= 3000) return onlyRare + (long) alsoRare + text.length();
        return i;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
