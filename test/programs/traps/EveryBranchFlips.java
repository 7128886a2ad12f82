// Twelve branches flip one after another. Six cost a trap each, and then the method stops pruning.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OWN: EveryBranchFlips::hot
// EXPECT: EveryBranchFlips::hot traps 6 times for unstable_if
public class EveryBranchFlips {
    static int hot(int bits) {
        int x = 1;
        if ((bits & 1) != 0) x += 3;
        if ((bits & 2) != 0) x *= 5;
        if ((bits & 4) != 0) x ^= 7;
        if ((bits & 8) != 0) x -= 11;
        if ((bits & 16) != 0) x <<= 1;
        if ((bits & 32) != 0) x += 13;
        if ((bits & 64) != 0) x *= 17;
        if ((bits & 128) != 0) x ^= 19;
        if ((bits & 256) != 0) x -= 23;
        if ((bits & 512) != 0) x >>= 1;
        if ((bits & 1024) != 0) x += 29;
        if ((bits & 2048) != 0) x *= 31;
        return x;
    }

    static void run(int mask, int count) {
        for (int i = 0; i < count; i++) Trace.add(hot(i % 2 * mask));
    }

    public static void main(String[] args) {
        run(0, 1100);
        for (int bit = 1; bit <= 12; bit++) run((1 << bit) - 1, 300);
        Trace.print("flips");
    }
}
