// The machine code writes each field and element in one instruction of its full width, and loops are still vectorized.
// A race on two cores seldom shows a store that is split, so this reads the code itself.
//
// RUN: %build
// RUN: %observe '-XX:PrintIR=None::none' '-XX:PrintAssembly=*::hot*' WholeStores > %t/code
// RUN: FileCheck %s < %t/code
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

public class WholeStores {
    static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    static long shared;
    int flags;
    char letter;
    long packed;
    volatile long packedVolatile;

    // CHECK-LABEL: WholeStores::hotSetBit
    // CHECK-NOT: byte ptr
    // CHECK: dword ptr [{{[^]]*}}],
    // CHECK-NOT: byte ptr
    // CHECK: warm:
    static int hotSetBit(WholeStores object, int[] array) {
        object.flags |= 0x100;
        object.letter ^= 0x2000;
        array[1] &= ~0x10000;
        shared |= 1L << 40;
        return 0;
    }

    // CHECK-LABEL: WholeStores::hotReplaceByte
    // CHECK-NOT: {{[[:space:]](byte|word) ptr \[[^]]*\],}}
    // CHECK: warm:
    static int hotReplaceByte(WholeStores object, int[] array, int x) {
        object.flags = object.flags & ~0xFF | x & 0xFF;
        INTS.setOpaque(array, 1, array[1] & 0xFFFF | x << 16);
        return 0;
    }

    // CHECK-LABEL: WholeStores::hotPack
    // CHECK-NOT: dword ptr [{{[^]]*}}], {{(e..|r[0-9]+d|xmm[0-9]+)$}}
    // CHECK-COUNT-4: {{(mov|xchg)[[:space:]]+}}qword ptr [{{r[^sb][^]]*}}], r
    // CHECK-NOT: dword ptr [{{[^]]*}}], {{(e..|r[0-9]+d|xmm[0-9]+)$}}
    // CHECK: warm:
    static int hotPack(WholeStores object, AtomicLong released, AtomicLongArray opaque, int id) {
        object.packed = pack(id >> 1, id);
        object.packedVolatile = pack(id >> 4, id);
        released.lazySet(pack(id >> 2, id));
        opaque.setOpaque(0, pack(id >> 3, id));
        return 0;
    }

    static long pack(float score, int id) {
        return (long) Float.floatToRawIntBits(score) << 32 | id & 0xFFFFFFFFL;
    }

    // CHECK-LABEL: WholeStores::hotLoop
    // CHECK: {{[xyz]}}mmword ptr [{{[^]]*}}], {{[xyz]}}mm
    // CHECK-NOT: byte ptr
    // CHECK: warm:
    static int hotLoop(int[] array) {
        for (int i = 0; i < array.length; i++) array[i] |= 0x100;
        return 0;
    }

    public static void main(String[] args) {
        WholeStores object = new WholeStores();
        int[] array = new int[32];
        AtomicLong released = new AtomicLong();
        AtomicLongArray opaque = new AtomicLongArray(1);
        Phases.warm(() -> hotSetBit(object, array));
        Phases.warm(() -> hotReplaceByte(object, array, 7));
        Phases.warm(() -> hotPack(object, released, opaque, 7));
        Phases.warm(() -> hotLoop(array));
    }
}
