// A crash in compiled code names the method, its tier and every caller, even where the code has built no frame.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: not --crash %hunch-path run -Xbatch -XX:-TieredCompilation -XX:CompileCommand=compileonly,Crashes::peek \
// RUN:   -cp %t Crashes 2>&1 | FileCheck %s --check-prefix=LEAF
// LEAF:      crashed with SIGSEGV
// LEAF-NEXT: Java frames:
// LEAF-NEXT: in Crashes.peek, tier 4
// LEAF-NEXT: at Crashes.caller(Crashes.java:{{[0-9]+}}) bci 1, tier 0
// LEAF-NEXT: at Crashes.main(

// It also names the method that another thread is compiling.
// RUN: %python %S/Inputs/crash_while_compiling.py %hunch-path run -XX:CompileCommand=compileonly,Crashes::mix \
// RUN:   -XX:PrintIR=Crashes::mix -cp %t Crashes wait 2>&1 | FileCheck %s --check-prefix=COMPILING
// COMPILING:      crashed with SIGSEGV
// COMPILING-NEXT: Being compiled: Crashes.mix([I)I

import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class Crashes {
    static final Unsafe UNSAFE = findUnsafe();

    static Unsafe findUnsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int peek(long address) { return UNSAFE.getInt(address); }

    static int caller(long address) { return peek(address); }

    /** Its IR is longer than a small pipe. */
    static int mix(int[] a) {
        return a[0] + a[1] + a[2] + a[3] + a[4] + a[5] + a[6] + a[7] + a[8] + a[9] + a[10] + a[11] + a[12] + a[13]
                + a[14] + a[15] + a[16] + a[17] + a[18] + a[19] + a[20] + a[21] + a[22] + a[23] + a[24] + a[25]
                + a[26] + a[27] + a[28] + a[29] + a[30] + a[31] + a[32] + a[33] + a[34] + a[35] + a[36] + a[37];
    }

    public static void main(String[] args) throws Exception {
        long memory = UNSAFE.allocateMemory(4);
        for (int i = 0; i < 100_000; i++) caller(memory);
        while (args.length > 0 && System.in.available() == 0) mix(new int[40]);
        caller(0);
    }
}
