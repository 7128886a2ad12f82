// Each arm of a condition is pruned on its own, and evaluated at most once when it comes to life.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ShortCircuit::hot bets on pruned_branch
// EXPECT: ShortCircuit::hot traps for unstable_if
public class ShortCircuit {
    static int hot(int i) {
        boolean early = Trace.note(i) > 1500 && Trace.note(i % 3) == 0;
        boolean late = Trace.note(i) < 2500 || Trace.note(i % 5) == 0 || Trace.note(i) > 3500;
        return (early ? 2 : 0) + (late ? 1 : 0);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
