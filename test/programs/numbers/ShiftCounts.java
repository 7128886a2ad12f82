// A shift uses the low bits of its count alone, and two shifts make a rotation only when they should.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: ShiftCounts::hot reaches tier 4
public class ShiftCounts {
    static long hot(int i) {
        int count = i % 200 - 100, n = i * 0x9E3779B9;
        long l = n * 0x9E3779B97F4A7C15L;
        Trace.add((n << count) + (n >> count) * 3 + (n >>> count) * 5);
        Trace.add((l << count) + (l >> count) * 3 + (l >>> count) * 5);
        Trace.add((n << count | n >>> 32 - count) + (n << count ^ n >>> -count));
        return (n << 32) + (n >>> 33) + (l << 64) + (l >> -1) + (n << 20 << 20) + (l >>> 40 >>> 40);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
