/** Allocation that escapes: builds and walks many trees, beside one that stays. */
public class BinaryTrees extends Benchmark {
    private static final class Node {
        final Node left;
        final Node right;

        Node(int depth) {
            left = depth == 0 ? null : new Node(depth - 1);
            right = depth == 0 ? null : new Node(depth - 1);
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    private final Node lasting = new Node(16);

    BinaryTrees() {
        super(10, 552686L);
    }

    @Override
    long round() {
        long nodes = lasting.left.left.size();
        for (int depth = 4; depth <= 16; depth += 4) {
            for (int tree = 0; tree < 1 << (16 - depth); tree++) {
                nodes += new Node(depth).size();
            }
        }
        return nodes;
    }

    public static void main(String[] args) {
        new BinaryTrees().measure(args);
    }
}
