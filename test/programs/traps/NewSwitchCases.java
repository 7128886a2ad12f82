// Cases that the profile never saw come one after another, with fall-through between them.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: NewSwitchCases::hot bets on pruned_branch
// EXPECT: NewSwitchCases::hot traps for unstable_if
public class NewSwitchCases {
    @SuppressWarnings("fallthrough")
    static int hot(int i) {
        int result = i;
        switch (i % (2 + i / 1300)) {
            case 0: result += 3;
            case 1: result *= 5; break;
            case 2: result ^= Trace.note(i);
            case 3: result -= 7; break;
            default: result = -result;
        }
        return result;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4800; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
