// A small array of numbers stays removed when it is read at an index that varies, and comes back for a bad index.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: LocalTables::hot keeps no allocation
// EXPECT: LocalTables::hot traps once for range_check
// STATS(tier4): deoptimizations.objects_rebuilt >= 1
public class LocalTables {
    static double hot(int i, int last) {
        byte[] bytes = {(byte) i, -1, (byte) (i >> 3)};
        boolean[] flags = {i > 100, true};
        char[] chars = {(char) -i, 'x'};
        float[] floats = {-0f, i / 3f};
        long[] longs = {-1L << i, 0, 7, i};
        double[] doubles = {0.5};
        int[] steps = {0, 1, 0, -1};
        int before = steps[i & 3];
        if (i % 3 == 0) steps[1] = i;
        double sum = before + steps[(i >> 2) & 3] + bytes[i % 3] + chars[i & 1] + (flags[(i >> 1) & 1] ? 9 : 2);
        return sum + Float.floatToRawIntBits(floats[i & 1]) + longs[(i >> 1) & 3] % 1000 + doubles[last];
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) {
            try {
                Trace.add(hot(i, i == 3000 ? 1 : 0));
            } catch (ArrayIndexOutOfBoundsException e) {
                Trace.add(-i);
            }
        }
        Trace.print("hot");
    }
}
