// Each way of touching a mapped file that has been cut short throws InternalError, where the access stands.
// HotSpot throws it at some later point, so the expected output is in a file.
// EXPECT: TruncatedFile::touch reaches tier 4
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

public class TruncatedFile {
    static final int KINDS = 12, SIZE = 1 << 16, KEPT = 1 << 13;
    static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
    static final byte[] BYTES = new byte[100];
    static final int[] INTS = new int[100];
    static final int[] TABLE = new int[256];

    static long touch(ByteBuffer map, int kind, int at) {
        try {
            switch (kind) {
                case 0: return TABLE[map.get(at) & 0xFF];
                case 1: map.get(at); return 0;
                case 2: return map.getLong(at + 1);
                case 3: return (long) map.getDouble(at);
                case 4: map.put(at, (byte) 0); return 0;
                case 5: map.putInt(at, 0); return 0;
                case 6: return (long) LONGS.getAndAdd(map, at, 0L);
                case 7: LONGS.setVolatile(map, at, 0L); return 0;
                case 8: map.get(at, BYTES); return 0;
                case 9: map.put(at, BYTES); return 0;
                case 10: map.asIntBuffer().get(at / 4, INTS); return 0;
                default: map.put(0, map, at, 100); return 0;
            }
        } catch (InternalError error) {
            return -1;
        }
    }

    /** With no handler of its own, compiled code reads on and throws before it returns. */
    static long sum(ByteBuffer map, int from, int to) {
        long sum = 0;
        for (int at = from; at < to; at++) sum += TABLE[map.get(at) & 0xFF] + 1;
        return sum;
    }

    /** The error may arrive at a poll, where the lock must still be released. */
    static void clear(ByteBuffer map, int from, int to) {
        synchronized (map) {
            for (int at = from; at < to; at += 2) map.putShort(at, (short) 0);
        }
    }

    static String attempt(ByteBuffer map, boolean writes, int from, int to) {
        try {
            if (writes) clear(map, from, to);
            return writes ? "cleared" : "sum " + sum(map, from, to);
        } catch (InternalError error) {
            return "InternalError, lock held: " + Thread.holdsLock(map);
        }
    }

    public static void main(String[] args) throws Exception {
        try (FileChannel file = FileChannel.open(Path.of("mapped.bin"), StandardOpenOption.CREATE, StandardOpenOption.READ,
                StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            MappedByteBuffer map = file.map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
            long total = 0;
            for (int i = 0; i < 12_000; i++) total += touch(map, i % KINDS, 8 * (i % 512));
            for (int i = 0; i < 1500; i++) {
                total += sum(map, i, i + 20);
                clear(map, 2 * i, 2 * i + 20);
            }
            System.out.println(total);

            file.truncate(KEPT);
            for (int round = 0; round < 2; round++) {
                for (int kind = 0; kind < KINDS; kind++)
                    System.out.print(touch(map, kind, 2 * KEPT) + "/" + touch(map, kind, 128) + " ");
                System.out.println();
                for (boolean writes : new boolean[] {false, true})
                    for (int to : new int[] {KEPT + 10, SIZE, KEPT})
                        System.out.println(attempt(map, writes, KEPT - 100, to));
            }
        }
    }
}
