// Conversions from floating point saturate at the limits of int and long, and only then narrow.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: Saturation::hot reaches tier 4
public class Saturation {
    static final double[] VALUES = {Double.NaN, 0x1p31, -0x1p31, 0x1p63, -0x1p63, 1e300, -1e300, 0, 65536};

    static long hot(int i) {
        double d = VALUES[i % 9] + (i / 9 % 5 - 2) * 0.75;
        float f = (float) d;
        Trace.add((int) d);
        Trace.add((long) d);
        Trace.add((int) f);
        Trace.add((long) f);
        Trace.add((float) ((1L << 53) + (1L << 29) + i % 3));
        return (byte) d + (char) f * 3 + (short) d * 5;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
