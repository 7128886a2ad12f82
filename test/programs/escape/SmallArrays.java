// Removed arrays of each element size come back with their lengths and elements.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: SmallArrays::hot keeps no allocation
// STATS(tier4): deoptimizations.objects_rebuilt >= 5
public class SmallArrays {
    static double hot(int i) {
        byte[] bytes = {(byte) i, -1, (byte) (i >> 3)};
        char[] chars = {(char) -i, 'x'};
        float[] floats = {0, i / 3f};
        long[] longs = {-1L << i};
        Object[] all = {bytes, null, chars, floats, longs};
        if (i < 3000) return bytes[0] + chars[0] + floats[1] + longs[0];
        Trace.addClass(all[i % 5]);
        return bytes[i % 3] + chars[i % 2] + floats[i % 2] + ((long[]) all[4])[0] + all.length;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3400; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
