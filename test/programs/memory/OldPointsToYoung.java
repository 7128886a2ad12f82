// Each kind of store of a young object into an old one is remembered.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS: -Xmn1m
// STATS: heap.collections >= 3
public class OldPointsToYoung {
    static Object staticField;
    Object field;
    static final Object[] ARRAY = new Object[600], COPIED = new Object[600];

    static void hot(OldPointsToYoung old, int i) {
        staticField = new int[] {i};
        old.field = new int[] {i + 1};
        ARRAY[i % 600] = new int[] {i + 2};
        System.arraycopy(new Object[] {new int[] {i + 3}}, 0, COPIED, i % 600, 1);
    }

    static int valueOf(Object box) {
        return box == null ? 0 : ((int[]) box)[0];
    }

    static byte[] garbage;

    public static void main(String[] args) {
        OldPointsToYoung old = new OldPointsToYoung();
        System.gc();
        for (int i = 0; i < 2400; i++) {
            hot(old, i);
            garbage = new byte[2000];
            Trace.add(valueOf(staticField) + valueOf(old.field) + valueOf(ARRAY[(i + 1) % 600])
                    + valueOf(COPIED[(i + 1) % 600]));
        }
        Trace.print("stores");
    }
}
