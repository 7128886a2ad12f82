package wasm;

import java.util.Arrays;

/** Its indices and counts are unsigned. */
final class Table {
    static final int MOST_ELEMENTS = 10_000_000;

    final Module.TableType type;
    Object[] elements;

    Table(Module.TableType type) {
        if (type.limits().minimum() > MOST_ELEMENTS)
            throw new ModuleException("a table may have at most " + MOST_ELEMENTS + " elements");
        this.type = type;
        elements = new Object[(int) type.limits().minimum()];
    }

    private static void check(Object[] array, int start, int count) {
        if (Integer.toUnsignedLong(start) + Integer.toUnsignedLong(count) > array.length)
            throw new Trap("out of bounds table access");
    }

    Object get(int index) {
        check(elements, index, 1);
        return elements[index];
    }

    void set(int index, Object value) {
        check(elements, index, 1);
        elements[index] = value;
    }

    Function callee(int index, FunctionType expected) {
        if (index < 0 || index >= elements.length) throw new Trap("undefined element");
        Function callee = (Function) elements[index];
        if (callee == null) throw new Trap("uninitialized element");
        if (callee.type != expected) throw new Trap("indirect call type mismatch");
        return callee;
    }

    /** Returns the old size, or -1. */
    int grow(Object value, int count) {
        int old = elements.length;
        long size = old + Integer.toUnsignedLong(count);
        if (size > MOST_ELEMENTS || type.limits().maximum() >= 0 && size > type.limits().maximum()) return -1;
        elements = Arrays.copyOf(elements, (int) size);
        fill(old, value, count);
        return old;
    }

    void fill(int start, Object value, int count) {
        check(elements, start, count);
        Arrays.fill(elements, start, start + count, value);
    }

    void copyFrom(Object[] source, int target, int start, int count) {
        check(source, start, count);
        check(elements, target, count);
        System.arraycopy(source, start, elements, target, count);
    }
}
