// Objects that escape analysis removed come back at a trap with their contents, sharing, cycles and identity.
// STATS(tier4): deoptimizations.objects_rebuilt >= 5
// OPTIONS(collect): -XX:FailGuardsEvery=101
public class Rematerialization {
    static class Node {
        int value;
        Node left;
        Node right;

        Node(int value) {
            this.value = value;
        }
    }

    static class Mixed extends Node {
        boolean z;
        byte b;
        char c;
        short s;
        long j;
        float f;
        double d;
        final String name;

        Mixed(int i) {
            super(i);
            name = "mixed";
        }
    }

    static final Node REAL = new Node(-1);

    static int shared(int i, boolean rare) {
        Node leaf = new Node(i);
        Node root = new Node(1);
        root.left = leaf;
        root.right = leaf;
        leaf.right = REAL;
        if (rare) {
            root.left.value++;
            System.out.println("shared " + (root.left == root.right) + " " + leaf.value + " " + (leaf.right == REAL));
        }
        return root.right.value;
    }

    static int cyclic(int i, boolean rare) {
        Node a = new Node(i);
        Node b = new Node(i + 1);
        a.left = b;
        b.left = a;
        b.right = b;
        if (rare) {
            System.out.println("cyclic " + (a.left.left == a) + " " + (b.right == b) + " " + a.right + " " + b.value);
        }
        return a.left.left.value;
    }

    static long fields(int i, boolean rare) {
        Mixed m = new Mixed(i);
        m.z = (i & 1) == 0;
        m.b = (byte) ~i;
        m.c = (char) -i;
        m.s = (short) (i * 3);
        m.j = (long) i << 40;
        m.f = i / 3f;
        m.d = -i / 7.0;
        if (rare) {
            System.out.println(m.name + " " + m.value + " " + m.z + " " + m.b + " " + (int) m.c + " " + m.s + " " + m.j
                    + " " + m.f + " " + m.d + " " + m.getClass().getName());
        }
        m.j++;
        return m.j + m.b + m.c + m.s;
    }

    static long arrays(int i, boolean rare) {
        byte[] bytes = {(byte) i, -1, 0};
        long[] longs = {i, Long.MIN_VALUE};
        Object[] objects = {bytes, longs, null, bytes};
        objects[2] = objects;
        if (rare) {
            System.out.println("arrays " + bytes[0] + " " + bytes[1] + " " + bytes.length + " " + longs[1] + " "
                    + (objects[0] == objects[3]) + " " + (objects[1] == longs) + " " + (objects[2] == objects));
        }
        return bytes[0] + longs[0];
    }

    static int boxes(int i, boolean rare) {
        Integer small = i & 63;
        Integer large = i + 1000;
        Integer alias = large;
        if (rare) {
            System.out.println("boxes " + (small == Integer.valueOf(i & 63)) + " "
                    + (large == Integer.valueOf(i + 1000)) + " " + (large == alias));
        }
        return small + alias;
    }

    static int copied(int i, boolean rare) {
        int[] original = {i, 2, 3};
        int[] copy = original.clone();
        int[] shifted = new int[3];
        System.arraycopy(original, 0, shifted, 1, 2);
        original[0] = -1;
        if (rare) {
            System.out.println("copied " + original[0] + " " + copy[0] + " " + shifted[0] + " " + shifted[1]);
        }
        return copy[0] + shifted[2];
    }

    static int carried(int i, boolean rare) {
        Node current = new Node(0);
        Node previous = current;
        for (int k = 0; k < (i & 3); k++) {
            previous = current;
            current = new Node(previous.value + i);
        }
        if (rare) {
            System.out.println("carried " + (previous == current) + " " + previous.value + " " + current.value);
        }
        return current.value;
    }

    static int checked(int i, boolean rare) {
        if (rare) {
            System.out.println("before the constructor");
        }
        return i;
    }

    // The new object waits on the operand stack, not yet constructed, while the trap happens.
    static int unconstructed(int i, boolean rare) {
        return new Node(checked(i, rare)).value;
    }

    public static void main(String[] args) {
        long hash = 0;
        for (int i = 0; i < 20_004; i++) {
            boolean rare = i >= 20_000;
            hash = hash * 31 + shared(i, rare) + cyclic(i, rare) + fields(i, rare) + arrays(i, rare);
            hash = hash * 31 + boxes(i, rare) + copied(i, rare) + carried(i, rare) + unconstructed(i, rare);
        }
        System.out.println(hash);
    }
}
