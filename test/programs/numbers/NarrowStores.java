// A narrow store changes its own bytes alone, and a load that follows it extends what was stored.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: NarrowStores::hot reaches tier 4
public class NarrowStores {
    static final byte[] BYTES = new byte[3];
    static final char[] CHARS = new char[3];
    static final short[] SHORTS = new short[3];
    static final NarrowStores FIELDS = new NarrowStores();
    static byte staticByte;
    static char staticChar;
    byte left, right;
    short middle;

    static long hot(int i) {
        int value = i * 0x9E3779B9;
        BYTES[1] += value;
        CHARS[1] -= value;
        SHORTS[1] >>>= 1;
        SHORTS[1] ^= value;
        staticByte *= 3;
        staticByte += value;
        staticChar--;
        FIELDS.left += value;
        FIELDS.middle -= value;
        Trace.add(BYTES[0] | BYTES[2] | CHARS[0] | CHARS[2] | SHORTS[0] | SHORTS[2] | FIELDS.right);
        return BYTES[1] + CHARS[1] * 3L + SHORTS[1] * 5L + staticByte * 7L + staticChar * 11L + FIELDS.left * 13L
                + FIELDS.middle;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1500; i++) Trace.add(hot(i));
        Trace.print("hot");
    }
}
