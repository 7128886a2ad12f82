// A list too long to trace by recursion, and arrays that do not fit in the nursery, survive collections of both kinds.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xmx512m -Xmn16m -XX:StatsFile=%t/list.json -cp %t LargeObjects list | FileCheck %s --check-prefix=LIST
// RUN: %check-stats %t/list.json 'heap.full_collections >= 1' 'heap.collections > heap.full_collections'
// LIST: 10000000 nodes in order
// RUN: %hunch run -Xmx128m -Xmn2m -XX:+VerifyHeap -XX:StatsFile=%t/arrays.json -cp %t LargeObjects arrays \
// RUN:   | FileCheck %s --check-prefix=ARRAYS
// RUN: %check-stats %t/arrays.json 'heap.full_collections >= 1' 'heap.collections > heap.full_collections'
// ARRAYS: 2000 young objects kept, 0 dirty elements
public class LargeObjects {
    record Node(int value, Node next) {}

    static Object garbage;

    static void list() {
        Node head = null;
        for (int i = 0; i < 10_000_000; i++) head = new Node(i, head);
        System.gc();
        int count = 0;
        for (Node node = head; node != null; node = node.next()) {
            if (node.value() != 10_000_000 - ++count) throw new AssertionError("node " + count);
        }
        System.out.println(count + " nodes in order");
    }

    static void arrays() {
        Node[] table = new Node[2_000_000];
        for (int i = 0; i < table.length; i += 1_000) {
            table[i] = new Node(i, null); // Only the large array keeps it alive.
            garbage = new byte[4_000];
        }
        // Together these exceed the heap, so later ones take the place of earlier ones.
        int dirty = 0;
        for (int round = 0; round < 12; round++) {
            long[] block = new long[2_000_000];
            for (int i = 0; i < block.length; i += 64) {
                if (block[i] != 0) dirty++;
                block[i] = -1;
            }
            garbage = block;
        }
        int kept = 0;
        for (int i = 0; i < table.length; i += 1_000) kept += table[i].value() == i ? 1 : 0;
        System.out.println(kept + " young objects kept, " + dirty + " dirty elements");
    }

    public static void main(String[] args) {
        if (args[0].equals("list")) list();
        else arrays();
    }
}
