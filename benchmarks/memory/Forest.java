/** Short-lived binary trees, beside an old forest in which one tree is replaced now and then. */
public class Forest {
    record Node(Node left, Node right) {
        static Node grow(int depth) {
            return depth == 0 ? new Node(null, null) : new Node(grow(depth - 1), grow(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    public static void main(String[] args) {
        Node[] forest = new Node[64];
        for (int i = 0; i < forest.length; i++) forest[i] = Node.grow(14);
        long nodes = 0;
        for (int round = 0; round < 4000; round++) {
            nodes += Node.grow(round % 50 == 0 ? 19 : 15).size();
            if (round % 4 == 0) forest[round / 4 % forest.length] = Node.grow(14);
        }
        for (Node tree : forest) nodes += tree.size();
        System.out.println(nodes);
    }
}
