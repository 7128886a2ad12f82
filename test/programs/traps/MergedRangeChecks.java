// Of several accesses at one base index, the right one fails, after the stores before it.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: MergedRangeChecks::hot traps for range_check
public class MergedRangeChecks {
    static final byte[] BYTES = new byte[64];

    static int hot(int i) {
        int at = i % (60 + i / 3000 * 10) - i / 3000 * 3;
        BYTES[at + 1] = (byte) i;
        BYTES[at + 3] = (byte) (i >> 1);
        BYTES[at] = (byte) (i >> 2);
        BYTES[at + 2] = (byte) (i >> 3);
        return at;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3600; i++) {
            try {
                hot(i);
            } catch (ArrayIndexOutOfBoundsException e) {
                Trace.add(e.getMessage().hashCode());
                for (byte each : BYTES) Trace.add(each);
            }
        }
        Trace.print("stores");
    }
}
