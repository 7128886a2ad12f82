import java.util.Arrays;

/** Copies arrays of references, or shifts one by an element and back. The arguments are "copy" or "shift", and a length. */
public class ArrayMoves {
    private static final int ELEMENTS_IN_ITERATION = 50_000_000;

    static Object[] kept;

    static void copy(Object[] array) {
        kept = Arrays.copyOf(array, array.length);
    }

    static void shift(Object[] array) {
        System.arraycopy(array, 0, array, 1, array.length - 1);
        System.arraycopy(array, 1, array, 0, array.length - 1);
    }

    public static void main(String[] args) {
        boolean copies = args[0].equals("copy");
        Object[] array = new Object[Integer.parseInt(args[1])];
        Arrays.setAll(array, Integer::toString);
        for (long end = System.nanoTime() + 1_500_000_000L, start; (start = System.nanoTime()) < end; ) {
            for (int i = ELEMENTS_IN_ITERATION / array.length; i > 0; i--) {
                if (copies) copy(array);
                else shift(array);
            }
            System.out.println("iteration_ns " + (System.nanoTime() - start));
        }
        System.out.println((copies ? kept : array)[array.length / 2]);
    }
}
