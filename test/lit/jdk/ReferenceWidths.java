// References take four bytes in a heap of up to 32 GiB, and everything that describes them says so.
//
// RUN: rm -rf %t && %javac -d %t %s
// DEFINE: %{run} = %hunch run -cp %t
// RUN: %{run} -Xmx64m ReferenceWidths | FileCheck %s -DWIDTH="true 4 4 Zero based"
// RUN: %{run} -Xmx64m -XX:HeapBaseMinAddress=100g ReferenceWidths | FileCheck %s -DWIDTH="true 4 4 Non-zero based"
// RUN: %{run} -Xmx32g ReferenceWidths | FileCheck %s -DWIDTH="true 4 4 Non-zero based"
// RUN: %{run} -Xmx33g ReferenceWidths | FileCheck %s -DWIDTH="false 8 8 null"
// RUN: %{run} -Xmx64m -XX:-UseCompressedOops ReferenceWidths | FileCheck %s -DWIDTH="false 8 8 null"
// CHECK:      [[WIDTH]]
// CHECK-NEXT: as counted: true true
// CHECK-NEXT: through Unsafe: second third
//
// RUN: %{run} -Xmx33g -XX:+UseCompressedOops ReferenceWidths 2>&1 | FileCheck %s -DWIDTH="false 8 8 null"

import com.sun.management.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class ReferenceWidths {
    static class Node { Node left, right, parent, next; }

    static Object sink;

    static long bytesFor(Runnable allocate) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        allocate.run();
        long before = threads.getCurrentThreadAllocatedBytes();
        allocate.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        var flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        int scale = Unsafe.ARRAY_OBJECT_INDEX_SCALE;
        long apart = unsafe.objectFieldOffset(Node.class.getDeclaredField("next"))
                - unsafe.objectFieldOffset(Node.class.getDeclaredField("parent"));
        System.out.println(flags.getVMOption("UseCompressedOops").getValue() + " " + scale + " " + apart + " "
                + System.getProperty("java.vm.compressedOopsMode"));

        System.out.println("as counted: " + (bytesFor(() -> sink = new Object[1000]) == 16 + 1000 * scale) + " "
                + (bytesFor(() -> sink = new Node()) == 8 + 4 * scale));

        String[] words = {"first", "second", null};
        unsafe.compareAndSwapObject(words, Unsafe.ARRAY_OBJECT_BASE_OFFSET + 2L * scale, null, "third");
        System.gc();
        System.out.println("through Unsafe: " + unsafe.getObject(words, (long) Unsafe.ARRAY_OBJECT_BASE_OFFSET + scale)
                + " " + words[2]);
    }
}
