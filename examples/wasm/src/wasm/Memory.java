package wasm;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import sun.misc.Unsafe;

/**
 * A linear memory. Its addresses, offsets and counts are unsigned.
 *
 * <p>The array has room to grow, since C's allocator asks for one page at a time. So its own bounds are of no use, and
 * Unsafe spares each access that second check. The processor must be little-endian.
 */
final class Memory {
    static final int MOST_PAGES = 65536;

    private static final int PAGE = 65536;
    /** As many as a Java array holds. */
    private static final long MOST_BYTES = (long) PAGE * (Integer.MAX_VALUE / PAGE);
    private static final Unsafe UNSAFE = findUnsafe();

    final Module.Limits limits;
    private byte[] bytes = new byte[0];
    private long size;

    Memory(Module.Limits limits) {
        this.limits = limits;
        if (grow((int) limits.minimum()) < 0)
            throw new ModuleException("there is no room for a memory of " + limits.minimum() + " pages");
    }

    private static Unsafe findUnsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    int pages() {
        return (int) (size / PAGE);
    }

    /** Returns the old number of pages, or -1. */
    int grow(int count) {
        int old = pages();
        long wanted = size + Integer.toUnsignedLong(count) * PAGE;
        long most = limits.maximum() < 0 ? MOST_BYTES : Math.min(limits.maximum() * PAGE, MOST_BYTES);
        if (wanted > most) return -1;
        if (wanted > bytes.length && !reserve(Math.max(wanted, Math.min(2 * size, most))) && !reserve(wanted)) return -1;
        size = wanted;
        return old;
    }

    private boolean reserve(long capacity) {
        try {
            bytes = Arrays.copyOf(bytes, (int) capacity);
            return true;
        } catch (OutOfMemoryError e) {
            return false;
        }
    }

    private long locate(int base, int offset, int width) {
        long address = (base & 0xFFFFFFFFL) + (offset & 0xFFFFFFFFL);
        if (address > size - width) throw new Trap("out of bounds memory access");
        return Unsafe.ARRAY_BYTE_BASE_OFFSET + address;
    }

    private static void check(long size, int start, int count) {
        if (Integer.toUnsignedLong(start) + Integer.toUnsignedLong(count) > size)
            throw new Trap("out of bounds memory access");
    }

    byte loadByte(int base, int offset) {
        return UNSAFE.getByte(bytes, locate(base, offset, 1));
    }

    void storeByte(int base, int offset, byte value) {
        UNSAFE.putByte(bytes, locate(base, offset, 1), value);
    }

    short loadShort(int base, int offset) {
        return UNSAFE.getShort(bytes, locate(base, offset, 2));
    }

    void storeShort(int base, int offset, short value) {
        UNSAFE.putShort(bytes, locate(base, offset, 2), value);
    }

    int loadInt(int base, int offset) {
        return UNSAFE.getInt(bytes, locate(base, offset, 4));
    }

    void storeInt(int base, int offset, int value) {
        UNSAFE.putInt(bytes, locate(base, offset, 4), value);
    }

    long loadLong(int base, int offset) {
        return UNSAFE.getLong(bytes, locate(base, offset, 8));
    }

    void storeLong(int base, int offset, long value) {
        UNSAFE.putLong(bytes, locate(base, offset, 8), value);
    }

    float loadFloat(int base, int offset) {
        return UNSAFE.getFloat(bytes, locate(base, offset, 4));
    }

    void storeFloat(int base, int offset, float value) {
        UNSAFE.putFloat(bytes, locate(base, offset, 4), value);
    }

    double loadDouble(int base, int offset) {
        return UNSAFE.getDouble(bytes, locate(base, offset, 8));
    }

    void storeDouble(int base, int offset, double value) {
        UNSAFE.putDouble(bytes, locate(base, offset, 8), value);
    }

    void fill(int start, int value, int count) {
        check(size, start, count);
        Arrays.fill(bytes, start, start + count, (byte) value);
    }

    void copy(int target, int start, int count) {
        check(size, start, count);
        copyFrom(bytes, target, start, count);
    }

    void copyFrom(byte[] source, int target, int start, int count) {
        check(source.length, start, count);
        check(size, target, count);
        System.arraycopy(source, start, bytes, target, count);
    }

    /** A view for the host, good until the memory grows. */
    ByteBuffer view(int start, int count) {
        check(size, start, count);
        return ByteBuffer.wrap(bytes, start, count);
    }
}
