// References stay right while objects move: in locals, operands, constants, array cursors and old objects' fields.
// OPTIONS: -Xmx32m -Xmn2m
// STATS: heap.collections >= 3
// STATS(tier4): compilations.total >= 3
public class MovingObjects {
    static final class Node {
        final int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }
    }

    static final Node CONSTANT = new Node(11, null);
    static Object garbage;

    static Node churn(int value) {
        garbage = new byte[200 + value % 64];
        return new Node(value, null);
    }

    static int join(Node a, int b, Node c, Node d) {
        return a.value + b + 3 * c.value + 5 * d.value;
    }

    static int operands(int i) {
        Node local = churn(i);
        return join(churn(i + 1), CONSTANT.value, local, churn(i + 2)) + local.value;
    }

    // An optimizer may keep a pointer into the middle of the array across the allocation.
    static long cursor(int seed) {
        long[] values = new long[12];
        for (int i = 0; i < values.length; i++) {
            values[i] = churn(seed + i).value;
        }
        long sum = 0;
        for (long value : values) {
            sum = sum * 3 + value;
        }
        return sum;
    }

    static int inHandler(int i) {
        Node local = churn(i);
        try {
            return churn(i).value / (i & 63);
        } catch (ArithmeticException e) {
            return local.value;
        }
    }

    static int intoOld(Node[] table, Node[] anchors, int i) {
        int slot = i * 7919 % table.length;
        Node anchor = anchors[i % anchors.length];
        int previous = (table[slot] == null ? 0 : table[slot].value) + (anchor.next == null ? 0 : anchor.next.value);
        table[slot] = churn(i);
        anchor.next = churn(-i & 0xffff);
        return previous;
    }

    public static void main(String[] args) {
        Node[] table = new Node[5000];
        Node[] anchors = new Node[3000];
        int[] hashes = new int[anchors.length];
        Node list = null;
        for (int i = 0; i < anchors.length; i++) {
            anchors[i] = new Node(i, null);
            hashes[i] = anchors[i].hashCode();
        }
        long hash = 0;
        for (int i = 0; i < 12_000; i++) {
            hash = hash * 31 + operands(i) + inHandler(i) + intoOld(table, anchors, i) + (i % 8 == 0 ? cursor(i) : 0);
            list = new Node(i, list);
            if (i % 4000 == 2000) {
                System.gc();
                System.out.println(hash);
            }
        }
        for (Node node = list; node != null; node = node.next) {
            hash = hash * 31 + node.value;
        }
        int stable = 0;
        for (int i = 0; i < anchors.length; i++) {
            stable += anchors[i].hashCode() == hashes[i] ? 1 : 0;
        }
        System.out.println(hash + " " + stable);
    }
}
