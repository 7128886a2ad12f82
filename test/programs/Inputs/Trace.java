/** A hash of everything that a program has seen, in order: a lost, repeated or reordered effect changes it. */
final class Trace {
    private static long hash;

    static void add(long value) {
        hash = (hash ^ value) * 0x100000001B3L + (hash >>> 29) + 1;
    }

    static void add(boolean value) {
        add(value ? 1 : 0);
    }

    /** All NaNs count alike. */
    static void add(double value) {
        add(value != value ? 7 : Double.doubleToRawLongBits(value));
    }

    static void addClass(Object object) {
        add(object == null ? 0 : object.getClass().getName().hashCode());
    }

    /** Adds the value and gives it back, to show the order in which an expression is evaluated. */
    static int note(int value) {
        add(value);
        return value;
    }

    static void print(String label) {
        System.out.println(label + " " + hash);
    }
}
