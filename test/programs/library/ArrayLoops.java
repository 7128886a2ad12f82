// The library's fills, comparisons and searches at every short length and offset, and with bad arguments.
// SOURCES: ../Inputs/Trace.java
// EXPECT: ArrayLoops::fill inlines java.util.Arrays::fill
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

public class ArrayLoops {
    static void fill(int length, int from, int to, int value) {
        byte[] bytes = new byte[length];
        char[] chars = new char[length];
        long[] longs = new long[length];
        Arrays.fill(chars, (char) value);
        Arrays.fill(bytes, from, to, (byte) value);
        Arrays.fill(longs, from, to, (long) value << 20);
        Trace.add(Arrays.hashCode(bytes) + Arrays.hashCode(chars) + Arrays.hashCode(longs));
    }

    static void compare(int length, int differing) {
        int[] ints = new int[length];
        short[] shorts = new short[length];
        int[] otherInts = ints.clone();
        short[] otherShorts = shorts.clone();
        if (differing < length) otherInts[differing] = otherShorts[differing] = -256;
        Trace.add(Arrays.mismatch(ints, otherInts));
        Trace.add(Arrays.compare(shorts, otherShorts));
        Trace.add(Arrays.equals(ints, length / 2, length, otherInts, length / 2, length));
    }

    static void search(String text, String wanted, int from) {
        Trace.add(text.indexOf(wanted, from));
        Trace.add(text.indexOf(wanted));
        Trace.add(text.indexOf(wanted.isEmpty() ? 0x161 : wanted.charAt(0), from));
        Trace.add(text.compareTo(wanted));
        Trace.add(text.equals(wanted));
        Trace.add(Arrays.hashCode(text.toCharArray()));
        Trace.add(new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).equals(text));
    }

    static void copy(Object[] source, Class<?> component, int length) {
        Trace.addClass(Arrays.copyOf(source, length));
        Trace.addClass(source.clone());
        Trace.addClass(Array.newInstance(component, length));
        Trace.add(Number.class.isAssignableFrom(component));
    }

    public static void main(String[] args) {
        String text = "abcabdab\u00e9\u00ffcabc".repeat(25);
        Object[][] sources = {{1}, new String[] {"a"}, new int[][] {{}}};
        Class<?>[] components = {Integer.class, int.class, String[].class, void.class, null};
        for (int i = 0; i < 2400; i++) {
            boolean isWild = i >= 1500;
            try {
                fill(i % 40, isWild ? i % 7 - 1 : 0, isWild ? i % 43 : i % 40, i % 3 * i);
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
            compare(i % 150, i % 131);
            search(text.substring(0, i % 320), text.substring(i % 11, i % 11 + i % 6), isWild ? i % 400 - 20 : 0);
            try {
                copy(sources[isWild ? i % 3 : 0], components[isWild ? i % 5 : 0], isWild ? i % 7 - 1 : 2);
            } catch (RuntimeException e) {
                Trace.addClass(e);
            }
        }
        Trace.print("loops");
    }
}
