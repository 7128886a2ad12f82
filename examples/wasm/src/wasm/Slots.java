package wasm;

/**
 * Pops an operand. Clearing its slot costs compiled code nothing, and spares it keeping the value for the interpreter in
 * case of a trap.
 */
final class Slots {
    private Slots() {}

    static int take(int[] slots, int slot) {
        int value = slots[slot];
        slots[slot] = 0;
        return value;
    }

    static long take(long[] slots, int slot) {
        long value = slots[slot];
        slots[slot] = 0;
        return value;
    }

    static float take(float[] slots, int slot) {
        float value = slots[slot];
        slots[slot] = 0;
        return value;
    }

    static double take(double[] slots, int slot) {
        double value = slots[slot];
        slots[slot] = 0;
        return value;
    }

    static Object take(Object[] slots, int slot) {
        Object value = slots[slot];
        slots[slot] = null;
        return value;
    }
}
