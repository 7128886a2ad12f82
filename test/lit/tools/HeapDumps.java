// VisualVM's parser reads a heap dump, however it was asked for, and finds the planted objects.
//
// DEFINE: %{parser} = /usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar
// DEFINE: %{read} = %java -cp %{parser}:%t ReadDump
// RUN: rm -rf %t && %javac -cp %{parser} -d %t %s %S/Inputs/ReadDump.java
//
// RUN: %hunch run -cp %t HeapDumps bean %t/bean.hprof && %{read} %t/bean.hprof | FileCheck %s
// RUN: %hunch run -XX:-UseCompressedOops -cp %t HeapDumps %jdk/bin/jcmd %t/"by jcmd.hprof"
// RUN: %{read} %t/"by jcmd.hprof" | FileCheck %s
// RUN: %expect-exit 1 %hunch run -Xmx16m -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=%t/full.gz \
// RUN:   -XX:HeapDumpGzipLevel=1 -cp %t HeapDumps exhaust | FileCheck %s --check-prefix=FULL
// RUN: gzip -d %t/full.gz && %{read} %t/full | FileCheck %s
//
// CHECK: extends HeapDumps$Base, count 3
// CHECK-NEXT: in a local 1099511627776 0.5 [1, -2] in a frame
// CHECK-NEXT: in a static 1099511627776 0.5 [1, -2] reachable
// CHECK-NEXT: thread main
// FULL: java.lang.OutOfMemoryError: Java heap space
// FULL-NEXT: Dumping heap to {{.*}}full.gz ...
// FULL-NEXT: Heap dump file created
//
// A file that exists is left as it is.
// RUN: echo mine > %t/kept.hprof && not %hunch run -cp %t HeapDumps bean %t/kept.hprof 2>&1 | grep 'File exists'
// RUN: grep -x mine %t/kept.hprof
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.*;

public class HeapDumps {
    static class Base { long inherited = 1L << 40; }

    static class Planted extends Base {
        static int count;
        final String name;
        float ratio = 0.5f;
        short[] numbers = {1, -2};

        Planted(String name) {
            this.name = name;
            count++;
        }
    }

    static final List<Object> KEPT = new ArrayList<>(List.of(new Planted("in a static")));

    public static void main(String[] args) throws Exception {
        new Planted("garbage");
        Planted local = new Planted("in a local");
        switch (args[0]) {
            case "bean" -> ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[1], true);
            case "exhaust" -> { while (KEPT.add(new long[10_000])) {} }
            default -> new ProcessBuilder(args[0], "" + ProcessHandle.current().pid(), "GC.heap_dump", '"' + args[1] + '"').start().waitFor();
        }
        Reference.reachabilityFence(local);
    }
}
