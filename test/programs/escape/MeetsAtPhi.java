// Objects from two branches, or from the last iteration, keep apart.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: MeetsAtPhi::hot reaches tier 4
public class MeetsAtPhi {
    int value;

    MeetsAtPhi(int value) {
        this.value = value;
    }

    static int hot(int i) {
        MeetsAtPhi first = new MeetsAtPhi(i);
        MeetsAtPhi chosen = (i & 1) == 0 ? first : new MeetsAtPhi(-i);
        for (int k = 0; k < 2; k++) {
            MeetsAtPhi previous = chosen;
            chosen = new MeetsAtPhi(previous.value + 1);
            previous.value = k;
        }
        return first.value * 31 + chosen.value;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
