// Copies between arrays whose classes the compiler knows: overlaps, each way to fail, and loads on either side.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// OPTIONS(tier4): -XX:-UseOnStackReplacement
// EXPECT: TypedCopies::pick keeps no allocation
public class TypedCopies {
    static final int[] TABLE = {3, 1, 4, 1, 5};
    static final int[] INDICES = {0, 1, 2, 5, 8, 9, -1, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static Object[] old = new Object[8];

    static int pick(int i) {
        TABLE[2] = i;
        int[] copy = TABLE.clone();
        TABLE[2] = 0;
        return copy[2] + copy[4];
    }

    static long longs(long[] source, int from, long[] target, int to, int count) {
        long before = target[2];
        System.arraycopy(source, from, target, to, count);
        return before * 31 + target[2] + target[7];
    }

    static int bytes(byte[] source, int from, byte[] target, int to, int count) {
        target[1] = (byte) from;
        System.arraycopy(source, from, target, to, count);
        return target[1] * 31 + target[5];
    }

    static int few(int i, int to) {
        char[] letters = {'a', (char) i, 'c', 'd', 'e', 'f'};
        boolean[] flags = {true, i % 2 == 0, false, true};
        System.arraycopy(letters, 1, letters, to, 3);
        System.arraycopy(flags, 0, flags, 1, 3);
        return letters[2] * 31 + letters[3] + (flags[2] ? 1000 : 0);
    }

    static int references(int i, int count) {
        int[][] rows = {new int[i % 5], new int[2], null};
        Object[] young = new Object[4];
        System.arraycopy(rows, 0, young, 1, count);
        System.arraycopy(young, 0, old, i % 4, 4);
        return young[2] == null ? 0 : ((int[]) young[1]).length;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2400; i++) {
            int choices = i < 1200 ? 3 : INDICES.length;
            int from = INDICES[i % choices];
            int to = INDICES[i / choices % choices];
            int count = INDICES[i / choices / choices % choices];
            long[] wide = {i, 2, 3, 4, 5, 6, 7, 8};
            byte[] narrow = {(byte) i, 2, 3, 4, 5, 6, 7, 8};
            Trace.add(pick(i));
            for (int which = 0; which < 4; which++) {
                try {
                    if (which == 0) Trace.add(longs(i == 2300 ? null : wide, from, wide, to, count));
                    if (which == 1) Trace.add(bytes(narrow, from, i % 2 == 0 ? narrow : new byte[9], to, count));
                    if (which == 2) Trace.add(few(i, to));
                    if (which == 3) Trace.add(references(i, count));
                } catch (IndexOutOfBoundsException e) {
                    Trace.add(-1);
                } catch (NullPointerException e) {
                    Trace.add(-2);
                }
            }
            for (Object row : old) Trace.add(row == null ? -1 : ((int[]) row).length);
        }
        Trace.print("all");
    }
}
